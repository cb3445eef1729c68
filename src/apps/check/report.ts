import { type AppCheck, type Finding, ownEntries } from '../../protocol/app-check.ts';
import { describeFinding, describeTrial } from '../../protocol/describe-check.ts';

const longestOutline = 2000;
const { first, second, inAction, number } = ownEntries;
const aboutEntries = `The check worked on a copy of the data. It entered ${first}, ${second} or ${inAction} as text and ${number} or 1 as a number. Those entries, and what follows from them, are not the user's.`;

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
    cut && `${aboutEntries}\nThe page after them:\n${cut}`,
  ]
    .filter(Boolean)
    .join('\n');
}
