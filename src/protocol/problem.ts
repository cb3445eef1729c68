import { BareProblem, type ProblemData } from './bare-problem.ts';
import { errorCode, hasCode } from './error-code.ts';
import { fill, type Language, type Values } from './language.ts';
import { type ProblemCode, problemTexts } from './problem-texts.ts';

export { messageOf, type ProblemData } from './bare-problem.ts';

/** What the system says of a path that cannot be used. Its message names the path and the cause. */
const pathFault = /^E(NAMETOOLONG|NOTDIR|ISDIR|LOOP|ILSEQ|ACCES|PERM|ROFS): |^The argument 'path' .* null bytes/;

/** A failure that the user can act on. */
export class Problem extends BareProblem {
  constructor(code: ProblemCode, values: Values = {}) {
    super(code, values, describeProblem({ code, values }, 'en'));
  }

  static override from(error: unknown): Problem {
    if (error instanceof Problem) return error;
    // When the clean-up of a `using` fails too, the first failure is the cause.
    if (error instanceof Error && 'suppressed' in error) return Problem.from(error.suppressed);
    // With no room for its shared index, SQLite reports a failure to size that file.
    if (hasCode(error, 'ENOSPC', 'EDQUOT', 'SQLITE_FULL', 'SQLITE_IOERR_SHMSIZE')) return new Problem('disk-full');
    if (/^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error))) return new Problem('database-damaged');
    if (error instanceof Error && pathFault.test(error.message)) return new Problem('path-unusable', { detail: error.message });
    const { code, values } = BareProblem.from(error);
    return new Problem(code, values);
  }
}

export function describeProblem({ code, values }: Pick<ProblemData, 'code' | 'values'>, language: Language): string {
  return fill(problemTexts[code][language], values);
}

export function expectOk<Reply extends { ok: boolean; json(): Promise<unknown> }>(response: Reply): Promise<Reply> {
  return BareProblem.expectOk(response).catch((error) => Promise.reject(error instanceof BareProblem ? Problem.from(error) : error));
}
