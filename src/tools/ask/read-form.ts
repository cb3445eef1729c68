import * as z from 'zod';
import { parseSecureAddress } from '../../guard/web-address.ts';
import { checkField, isDate } from '../../protocol/form-check.ts';
import { type Field, type Form, fieldTypes } from '../../protocol/forms.ts';
import { explainIssues } from '../../protocol/issues.ts';

const mostFields = 50;
const mostOptions = 500;

const manual = `A field is {name, label, type, required?, placeholder?, default?}. The types: ${fieldTypes.join(', ')}.
select and multiselect need options. number takes min, max and step; date and daterange take min and max as YYYY-MM-DD.
secret needs the host that it is for, and goes there as a bearer token unless you give a header or query name.`;

/** What models write for a type, from HTML and JSON Schema. */
const synonyms = new Map(
  Object.entries({
    text: ['', 'string', 'email', 'url', 'tel'],
    number: ['integer', 'float'],
    select: ['radio', 'dropdown', 'enum'],
    checkbox: ['boolean'],
    secret: ['password'],
  }).flatMap(([type, names]) => names.map((name) => [name, type])),
);

const words = (most: number) => z.union([z.string(), z.number(), z.boolean()]).transform(String).pipe(z.string().trim().min(1).max(most));
const date = z.string().refine(isDate, 'write it as YYYY-MM-DD').optional();
/** Under any other name, the model could have the secret posted as content. */
const keyName = z.string().regex(/^(?=[\w.-]{1,60}$).*(key|token|auth|secret|appid)/i, 'it must be a name for a key, such as X-API-Key');

const optionList = z
  .array(
    z.union([
      words(500).transform((value) => ({ value, label: value })),
      z.object({ value: words(500), label: words(500).optional() }).transform(({ value, label = value }) => ({ value, label })),
    ]),
  )
  .min(1)
  .max(mostOptions)
  .refine((options) => new Set(options.map(({ value }) => value)).size === options.length, 'an option is there twice');

const common = z.object({
  name: words(100),
  label: words(500),
  required: z.boolean().optional(),
  placeholder: z.string().max(500).optional(),
  default: z.unknown().optional(),
});
const bound = z.coerce.number().optional();

const field = z.discriminatedUnion('type', [
  common.extend({ type: z.enum(['text', 'textarea', 'checkbox']) }),
  common.omit({ default: true }).extend({ type: z.literal('file') }),
  common.extend({ type: z.literal('number'), min: bound, max: bound, step: z.coerce.number().positive().optional() }),
  common.extend({ type: z.enum(['select', 'multiselect']), options: optionList }),
  common.extend({ type: z.enum(['date', 'daterange']), min: date, max: date }),
  common
    .omit({ default: true })
    .extend({ type: z.literal('secret'), host: words(300), header: keyName.optional(), query: keyName.optional() }),
]);

const form = z.object({
  title: words(300),
  description: z.string().max(4000).optional(),
  submitLabel: z.string().trim().max(60).optional(),
  fields: z
    .array(z.preprocess(mend, field))
    .min(1)
    .max(mostFields)
    .refine((fields) => new Set(fields.map(({ name }) => name)).size === fields.length, 'a name is used twice'),
});

/** A form as a model or flex-agent describes it. One that could not be drawn or filled in is an error for the model. */
export function readForm(description: unknown): Form {
  const { data, error } = form.safeParse(description);
  if (!data) throw new Error(`The form was not shown (${explainIssues(error)}).\n${manual}`);
  return { ...data, fields: data.fields.map(complete) };
}

/** Mends the slips that have one reading. */
function mend(written: unknown): unknown {
  if (typeof written !== 'object' || !written) return written;
  const given = Object.fromEntries(Object.entries(written).filter(([, value]) => value !== null && value !== ''));
  const type = String(given.type ?? (given.options ? 'select' : ''))
    .toLowerCase()
    .replace(/[^a-z]/g, '');
  const isList = type === 'checkbox' && given.options?.length > 1;
  return { name: given.label, label: given.name, ...given, type: isList ? 'multiselect' : (synonyms.get(type) ?? type) };
}

function complete(given: z.output<typeof field>): Field {
  if (given.type === 'secret') {
    const { host, header, query, ...rest } = given;
    const placement = query ? 'query' : header && header.toLowerCase() !== 'authorization' ? 'header' : 'bearer';
    return { ...rest, url: parseSecureAddress(host).origin, placement, field: placement === 'bearer' ? '' : (query ?? header ?? '') };
  }
  const fail = (why: string): Error => new Error(`The form was not shown: in "${given.name}", ${why}`);
  if ('min' in given && given.min !== undefined && given.max !== undefined && given.min > given.max) throw fail('min is above max.');
  if (!('default' in given)) return given;
  const { value, error } = checkField({ ...given, required: false }, asEntry(given.type, given.default));
  if (error) throw fail(`the default does not fit. ${error.en}`);
  return { ...given, default: value };
}

/** The prompt calls every default a string, and models also write a number for a text. */
function asEntry(type: Field['type'], written: unknown): unknown {
  if (typeof written === 'object') return written;
  if (type === 'checkbox') return /^(true|false)$/.test(String(written)) ? String(written) === 'true' : written;
  return type === 'multiselect' ? [String(written)] : String(written);
}
