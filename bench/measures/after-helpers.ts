import { resolve } from 'node:path';
import type { Product } from '../../testing/product.ts';
import { call } from '../../testing/scripted-model.ts';
import { atRest, restFigures } from '../at-rest.ts';
import { defineMeasure, isExecutable } from '../measure.ts';

const steps = [
  call('shell', { command: 'echo from the sandbox' }),
  call('load', { name: 'mcp-sample' }),
  call('mcp_sample_echo_text', { text: 'from the server', owner: null }),
  call('load', { name: 'office' }),
  call('document', { path: 'note.docx', markdown: 'From the document.' }),
  call('read', { path: 'note.docx' }),
  call('load', { name: 'app-data' }),
  call('app_action', { id: 'sample', name: 'greet' }),
];

async function prepare(product: Product): Promise<void> {
  const sample = { command: process.execPath, args: [resolve('testing/mcp-server.ts'), 'modern'] };
  await product.request('POST', '/mcp/servers', { text: JSON.stringify({ sample }) });
  const files = { 'index.html': '<p>Sample', 'actions.js': 'export const greet = () => "from the script";' };
  await product.importApp('sample', files, { actions: [{ name: 'greet', description: 'Greets.' }] });
}

/** A sandbox, an MCP server, the document reader and QuickJS. The first two wait five minutes for more work. */
export default defineMeasure({
  figures: {
    working: { label: 'Memory as a task with helpers ends', unit: 'MiB' },
    memory: { label: '  five minutes later', unit: 'MiB' },
    ...restFigures,
  },
  runs: 1,
  isLong: true,
  appliesTo: isExecutable,
  sample: (_, contender) =>
    atRest(contender, { steps, prepare, proofs: ['from the sandbox', 'from the server', 'From the document', 'from the script'] }, 305),
});
