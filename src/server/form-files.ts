import { Problem } from '../protocol/problem.ts';

type FormFile = { path: string; file: Blob };

/** The files of a form. Each field is named by its file's path, percent-encoded. */
export async function filesIn(request: Request): Promise<[FormFile, ...FormFile[]]> {
  const [first, ...others] = await request
    .formData()
    .then((form) => Array.from(form, ([name, content]) => ({ path: decodeURIComponent(name), file: new Blob([content]) })))
    .catch(() => []);
  if (!first) throw new Problem('bad-request', { detail: 'expected a form with files' });
  return [first, ...others];
}
