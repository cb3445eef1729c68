import * as z from 'zod';
import { type Action, defineTool, type Tool } from '../../agent/tool.ts';
import { type Form, fieldTypes } from '../../protocol/forms.ts';

/** This much of a field is in every prompt. `readForm` accepts more, and its error describes all. */
const fieldInBrief = {
  type: 'object',
  properties: {
    name: { type: 'string' },
    label: { type: 'string' },
    type: { type: 'string', enum: fieldTypes },
    options: { type: 'array', items: { type: 'string' } },
    required: { type: 'boolean' },
    default: { type: 'string' },
    host: { type: 'string' },
  },
};

export const askTool: Tool = defineTool({
  name: 'ask',
  description: 'Show a form. A secret needs its host.',
  input: z.looseObject({ title: z.string(), fields: z.array(z.unknown().meta(fieldInBrief)) }),
  prepare: async (call) => asking((await import('./read-form.ts')).readForm(call)),
});

export function asking(form: Form): Action {
  const { title, fields } = form;
  return {
    effects: [],
    form,
    run(filled) {
      const display = { kind: 'answers', title, fields, values: filled?.values } as const;
      if (!filled) return { output: 'The user declined to answer. Do not ask again; go on without it, or say what you need.', display };
      const { values, attachments } = filled;
      const secrets = fields.flatMap(({ type, name }) => (type === 'secret' && Object.hasOwn(values, name) ? [values[name]] : []));
      const notes = secrets.map((name) => `\nThe secret is saved. To use it, call fetch with secret: ${JSON.stringify(name)}.`);
      return { output: JSON.stringify({ values }) + notes.join(''), attachments, display };
    },
  };
}
