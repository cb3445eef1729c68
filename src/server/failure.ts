import type { Context } from 'hono';
import { HTTPException } from 'hono/http-exception';
import { Problem } from '../protocol/problem.ts';
import { problemTexts } from '../protocol/problem-texts.ts';
import type { Core } from './core.ts';

/** Every failure leaves the server in one form: `{ error: { code, values, message } }`. */
export function failureResponse(error: unknown): Response {
  const isBadRequest = error instanceof HTTPException || error instanceof URIError;
  const problem = isBadRequest ? new Problem('bad-request', { detail: error.message }) : Problem.from(error);
  const hasClientLeft = error instanceof Error && error.name === 'AbortError';
  if (problem.code === 'unexpected' && !hasClientLeft) console.error(error);
  const text = problemTexts[problem.code];
  return Response.json({ error: problem }, { status: 'status' in text ? text.status : 400 });
}

/** The same, for routes that use the database: a failure may be the first sign of damage. */
export function failureIn({ backups }: Core): (error: unknown) => Response {
  return (error) => {
    backups.suspect(Problem.from(error));
    return failureResponse(error);
  };
}

export function wrongMethod({ req }: Context, methods: string[]): Response {
  const allowed = methods.join(', ');
  const response = failureResponse(new Problem('wrong-method', { path: req.path, allowed }));
  response.headers.set('allow', allowed);
  return response;
}
