// Records which functions run when Protean starts, so that the build can lay their bytecode out together.
import { rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { Product } from '../testing/product.ts';
import { call, ScriptedModel } from '../testing/scripted-model.ts';

export const startProfiles = ['dist/run.order', 'dist/serve.order'] as const;

export async function recordStart(executable: string): Promise<void> {
  using model = new ScriptedModel(call('read', { path: '.' }), 'Done.');
  await using product = new Product(model.env, [resolve(executable)]);
  const [ofRun, ofServer] = startProfiles;

  product.env.BUN_BYTECODE_ORDER_OUT = resolve(ofRun);
  const { code, stderr } = await product.cli('run', 'Look around');
  if (code) throw new Error(`The executable does not run: ${stderr}`);

  product.env.BUN_BYTECODE_ORDER_OUT = resolve(ofServer);
  await product.start();
  // On Windows a signal would end it before it had written the profile.
  await product.request('POST', '/shutdown');
  await product.exited;

  for (const folder of [product.workspace, product.env.HOME, product.env.PROTEAN_HOME]) if (folder) rmSync(folder, { recursive: true });
}
