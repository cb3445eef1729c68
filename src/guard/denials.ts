import type { DenyReason } from '../protocol/effects.ts';

/** Why the gate denied an effect, for the model. */
export const denials: Record<DenyReason, string> = {
  'own-address': 'the sandbox never reaches this computer’s own services, only servers that your commands start',
  'switched-off': 'the user has switched that off in Settings',
  'own-data': 'that is Protean’s own data. Reach apps through app://',
  'own-port': 'that is Protean’s own port',
  'public-page': 'a public page may not reach a private address',
  'key-store': 'that location holds keys or credentials',
  system: 'that location exposes the system’s internals',
  undeclared: 'it needs a permission that was not granted',
  'out-of-bounds': 'you are confined to the folders that your instructions name, and to the sandbox',
  'wrong-caller': 'a chat may not do that',
};
