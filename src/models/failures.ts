import { redactor } from '../guard/redact.ts';
import { errorCode } from '../protocol/error-code.ts';
import type { Values } from '../protocol/language.ts';
import { messageOf, Problem } from '../protocol/problem.ts';
import type { ProblemCode } from '../protocol/problem-texts.ts';
import type { EndpointAccess } from '../protocol/requests.ts';
import { displayUrl, secretsOf } from './endpoint.ts';

type Target = EndpointAccess & { model?: string };

interface Evidence {
  status?: number | undefined;
  /** All that the endpoint said, for telling one refusal from another. */
  said?: string;
  /** The same request may work in a moment. */
  isTransient?: boolean;
  retryAfterMs?: number | undefined;
}

/** A request that failed, with what is needed to decide whether to send it again, and how. */
export class RequestFailure extends Problem {
  constructor(
    code: ProblemCode,
    values: Values,
    readonly evidence: Evidence,
  ) {
    super(code, values);
  }
}

const transientStatuses = new Set([408, 429, 500, 502, 503, 504, 520, 522, 524, 529]);
const transientCodes = /^(ECONNRESET|ConnectionClosed|EPIPE|ETIMEDOUT|EAI_AGAIN)$/;
const overloaded = /overloaded|server_error|unavailable|try again later|the reply ended with/i;
const throttled = /rate.?limit|too many requests|throttl|tokens per min|requests per min/i;
const spent =
  /insufficient[_ ](quota|balance|credits)|balance is insufficient|(credit|overdue) balance|any credits|(daily|monthly|usage) ?(limit|quota)|per.?day|余额不足/i;
/** Qwen words its limit for a minute as OpenAI does a spent quota. Only the link in the message differs. */
const qwenThrottled = /error-code#token-limit/;
const oversizedForPlan = /request too large/i;
/** The model wrote something that the server could not parse. The error may quote it, so its other words mean nothing. */
const badSample = /tool_use_failed|MALFORMED_(FUNCTION_CALL|RESPONSE)/;
const badKey = /API_KEY_INVALID|(incorrect|invalid) api.key/i;
const notAboutKey = /country|region|moderation|flagged/i;
const templateFault = /jinja|chat.?template|raise_exception|must be at the beginning|roles must alternate|parse grammar/i;
const overflow = new RegExp(
  [
    'exceed_context_size|context_length_exceeded|context_window_exceeded',
    '(prompt|input) (is )?too long|input token count|maximum (prompt|context) length|reduce the length',
    '(exceed(s|ed)?|greater than|longer than)( the)?( available| maximum| model(.s)?)* (context|model length|token limit)',
    'context (window|size|length) (exceeds|has been exceeded|exceeded)|context the overflows|range of input length|prompt exceeds max length',
    'exceed max message tokens|exceeded max_(prompt_tokens|seq_len)|maximum allowed input length|configured context size',
  ].join('|'),
  'i',
);
const windowSizes = [
  /n_ctx\W+(\d+)/,
  /> (\d+)/,
  /(\d+) maximum context length/i,
  /max_(?:prompt_tokens|seq_len) \((\d+)/,
  /(?:context (?:length|size|window)|(?:prompt|allowed input|model) length|token limit|tokens allowed|limit)(?: is| of| only|:)* \(?(\d[\d,]*)/i,
  /should be \[1, (\d+)\]/,
];
const requestSizes = [/(?:n_prompt_tokens\W+|too long: |token(?: count|s) \(|resulted in |request (?:contains |has |\())(\d+)/];
const blind =
  /(not|n't|that) (support|accept|enabled? for)[^.]{0,30}(image|vision|multi-?modal)|(image|vision|multi-?modal)[^.]{0,30}(not|only) supported|not an? (multi-?modal|vision|VLM)|unknown variant .image_url|required for image input/i;
const badImage = /image (format|type|size)|media.type|too large/i;

export function unreachable(target: Target, error: unknown): Problem {
  const cause = error instanceof Error && error.cause ? error.cause : error;
  const code = errorCode(cause);
  // Bun ends its messages with advice for programmers.
  const detail = /refused/i.test(code) ? 'connection refused' : messageOf(cause).replace(/\.? For more information, pass .*/s, '');
  const values = { url: displayUrl(target.baseUrl), detail: withoutKey(detail, target) };
  return new RequestFailure('endpoint-unreachable', values, { isTransient: transientCodes.test(code) });
}

export function brokenOff(): Problem {
  return new RequestFailure('reply-broken', {}, { isTransient: true });
}

/** Turns an endpoint's error, from a status and body or from within a stream, into advice. The body counts before the status. */
export function rejection(target: Target, httpStatus: number | undefined, body: unknown, headers?: Headers): RequestFailure {
  const whole = typeof body === 'string' ? body : (JSON.stringify(body) ?? '');
  const said = whole.slice(0, 8000).replace(/\\+"/g, '"').replaceAll('\\u003e', '>');
  const status = httpStatus ?? (Number(/"(?:code|status|statusCode)": ?"?([45]\d\d)\b/.exec(said)?.[1]) || undefined);
  const detail = withoutKey(wordsOf(body).slice(0, 20_000), target).slice(0, 500).replace(/\.$/, '') || `HTTP ${status}`;
  const failure = (code: ProblemCode, isTransient = false, more: Values = {}): RequestFailure => {
    const values = { url: displayUrl(target.baseUrl), model: target.model ?? '', detail, ...more };
    return new RequestFailure(code, values, { status, said, isTransient, retryAfterMs: retryHint(said, headers) });
  };

  if (badSample.test(said)) return failure('model-failed', true);
  if (status === 402 || spent.test(said)) return failure('rate-limited', qwenThrottled.test(said));
  if (status === 429 || throttled.test(said)) return failure('rate-limited', !oversizedForPlan.test(said));
  if (status === 413 || overflow.test(said)) return failure('context-overflow', false, sizesIn(said));
  if (blind.test(said) && !badImage.test(said)) return failure('images-unsupported');
  if (status === 401 || (status === 403 && !notAboutKey.test(said)) || badKey.test(said)) return failure('key-rejected');
  if (status === 404) return failure(target.model ? 'model-unknown' : 'not-an-endpoint');
  return failure('model-failed', (status ? transientStatuses.has(status) : overloaded.test(said)) && !templateFault.test(said));
}

/** The size of the window as `limit` and of the request as `tokens`, as far as the error tells them. */
function sizesIn(said: string): Values {
  const find = (patterns: RegExp[]): number | undefined =>
    patterns.map((pattern) => Number(pattern.exec(said)?.[1]?.replaceAll(',', ''))).find((size) => size >= 1024);
  const [limit, tokens] = [find(windowSizes), find(requestSizes)];
  return { ...(limit && { limit }), ...(tokens && { tokens }) };
}

function retryHint(said: string, headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  const hints = [
    Number(headers?.get('retry-after-ms') || NaN),
    Number(after || NaN) * 1000,
    Date.parse(after) - Date.now(),
    Number(/(?:"retryDelay": ?"|try again in )([\d.]+)s/.exec(said)?.[1]) * 1000,
  ];
  return hints.find((ms) => !Number.isNaN(ms));
}

/** Endpoints nest their message in many ways. */
function wordsOf(body: unknown): string {
  if (typeof body === 'string') {
    try {
      return wordsOf(JSON.parse(body));
    } catch {
      return body.replace(/(<[^<>]*>|\s)+/g, ' ').trim();
    }
  }
  if (Array.isArray(body)) return wordsOf(body[0]);
  if (typeof body !== 'object' || body === null) return String(body ?? '');
  const { error, message, detail, msg, metadata, base_resp } = body as Record<string, Record<string, unknown> | undefined>;
  // A gateway puts the words of the provider behind it in `metadata.raw`. `base_resp` is MiniMax's.
  const inner = metadata?.raw ?? message ?? error ?? detail ?? msg ?? base_resp?.status_msg;
  return inner ? wordsOf(inner) : JSON.stringify(body);
}

function withoutKey(text: string, target: Target): string {
  return redactor(secretsOf(target))(text);
}
