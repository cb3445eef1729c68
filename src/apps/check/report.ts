import type { AppCheck, Finding } from '../../protocol/app-check.ts';
import { describeFinding, describeTrial } from '../../protocol/describe-check.ts';

const longestOutline = 2000;

const headings: Record<AppCheck['verdict'], string> = {
  tested: 'passed its check.',
  broken: 'is broken:',
  untested: 'could not be run, so do not say that it was tested. Reading its files found no fault.',
};

export function listFindings(findings: Finding[]): string[] {
  return findings.map((finding) => `- ${describeFinding(finding, 'en')}${finding.source ? `\n  ${finding.line}| ${finding.source}` : ''}`);
}

/** A check as the model reads it. */
export function reportOn(check: AppCheck, outline?: string): string {
  const { app, verdict, findings, doubts } = check;
  const cut = outline && outline.length > longestOutline ? `${outline.slice(0, outline.lastIndexOf('\n', longestOutline) + 1)}…` : outline;
  return [
    `The app "${app}" ${headings[verdict]}`,
    ...listFindings(findings),
    findings.some(({ code }) => code === 'step') && 'If the app is right and the scenario wrong, mend scenarios.json.',
    ...(doubts.length ? ['Mend these unless they are meant:', ...listFindings(doubts)] : []),
    doubts.some(({ code }) => code === 'unanswered') && 'docs://scenarios says how to supply `replies`.',
    describeTrial(check, 'en').join(' '),
    cut && `The page, after the check's own entries on a copy of the data:\n${cut}`,
  ]
    .filter(Boolean)
    .join('\n');
}
