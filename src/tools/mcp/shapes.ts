// A server's tool names and schemas, in forms that every provider takes.
import { type JsonSchema, portableSchema } from '../../models/portable-schema.ts';

const longestName = 64;

/** Each comes out short, plain and unlike the others. */
export function toolNames(wanted: string[]): string[] {
  const taken = new Set<string>();
  return wanted.map((own) => {
    const plain = own.toLowerCase().replace(/[^a-z0-9_-]+/g, '_');
    let name = plain;
    for (let seed = 0; name.length > longestName || taken.has(name); seed++)
      name = `${plain.slice(0, longestName - 8)}_${Bun.hash.crc32(own + seed).toString(36)}`;
    taken.add(name);
    return name;
  });
}

export function parametersOf(schema: object): JsonSchema {
  try {
    const { properties = {}, required } = portableSchema(schema);
    return { type: 'object', properties, required };
  } catch {
    // One malformed schema must not cost the chat its other tools.
    return { type: 'object', properties: {} };
  }
}

/** A model's null is read as "left out". Where the server requires the argument and takes null, it is put back. */
export function withRequiredNulls(input: Record<string, unknown>, schema: { properties?: object; required?: string[] }): typeof input {
  const takesNull = ([name, property]: [string, unknown]): boolean =>
    Boolean(schema.required?.includes(name)) && JSON.stringify(property).includes('"null"');
  const nulls = Object.entries(schema.properties ?? {}).filter(takesNull);
  return { ...Object.fromEntries(nulls.map(([name]) => [name, null])), ...input };
}
