export interface JsonSchema {
  type?: string | undefined;
  description?: string | undefined;
  enum?: unknown[] | undefined;
  properties?: Record<string, JsonSchema> | undefined;
  required?: string[] | undefined;
  items?: JsonSchema | undefined;
}

type FullSchema = Omit<JsonSchema, 'type' | 'properties' | 'items'> & {
  type?: string | string[];
  properties?: Record<string, FullSchema>;
  items?: FullSchema;
  const?: unknown;
  $ref?: string;
} & Partial<Record<'anyOf' | 'oneOf' | 'allOf', FullSchema[]>>;

/** Deeper nesting fails to compile to a grammar on local servers. The limit also ends schemas that refer to themselves. */
const deepest = 8;
/** Inlining could otherwise make a small schema from outside grow without bound. */
const mostParts = 1000;

/** Keeps the keywords that every provider accepts, with references inlined. The caller still enforces the full schema. */
export function portableSchema(root: object): JsonSchema {
  let room = mostParts;
  const reduce = (given: FullSchema, depth: number, within: string[]): JsonSchema => {
    const { $ref, anyOf, oneOf, allOf, ...own } = given;
    if ($ref) return within.includes($ref) ? { type: 'object' } : reduce({ ...lookUp(root, $ref), ...own }, depth, [...within, $ref]);
    const choices = (anyOf ?? oneOf ?? allOf)?.filter(({ type }) => type !== 'null');
    if (choices?.length === 1) return reduce({ ...choices[0], ...own }, depth, within);
    if (choices?.length && !own.properties && room > 0) {
      room -= choices.length;
      const parts = choices.map((choice) => reduce({ type: own.type, ...choice }, depth, within));
      return { ...merged(parts, !anyOf && !oneOf), description: own.description };
    }

    const values = 'const' in own ? [own.const] : own.enum;
    const type = typeOf(own, values);
    const inner = (schema: FullSchema): JsonSchema => reduce(schema, depth + 1, within);
    const properties = depth < deepest && room > 0 && own.properties && Object.entries(own.properties);
    if (properties) room -= properties.length;
    return {
      type,
      description: own.description,
      enum: values,
      properties: properties ? Object.fromEntries(properties.map(([name, schema]) => [name, inner({ ...schema })])) : undefined,
      required: properties ? own.required?.filter?.((name) => Object.hasOwn(own.properties ?? {}, name)) : undefined,
      items: type === 'array' ? inner({ ...own.items }) : undefined,
    };
  };
  return reduce(root, 0, ['#']);
}

/** Moonshot refuses a type that is only implied. */
function typeOf({ type, properties, items }: FullSchema, values: unknown[] = []): string | undefined {
  const implied = properties ? 'object' : items ? 'array' : values.map((value) => (value === null ? 'null' : typeof value));
  return onlyOne([type ?? implied].flat().filter((name) => name !== 'null'));
}

/** One schema that takes whatever a choice among `parts` takes, or `isAll` of them. Parts of different types leave nothing to say. */
function merged(parts: JsonSchema[], isAll: boolean): JsonSchema {
  const type = onlyOne(parts.map((part) => part.type));
  if (type === 'array')
    return {
      type,
      items: merged(
        parts.flatMap(({ items }) => items ?? []),
        isAll,
      ),
    };
  if (type !== 'object')
    return { type, enum: parts.every((part) => part.enum) ? [...new Set(parts.flatMap((part) => part.enum))] : undefined };
  const byName = Map.groupBy(
    parts.flatMap(({ properties = {} }) => Object.entries(properties)),
    ([name]) => name,
  );
  const properties = Array.from(byName, ([name, entries]): [string, JsonSchema] => {
    const schemas = entries.map(([, schema]) => schema);
    return [name, { ...merged(schemas, isAll), description: schemas[0]?.description }];
  });
  const required = [...byName.keys()].filter((name) => parts[isAll ? 'some' : 'every']((part) => part.required?.includes(name)));
  return properties.length ? { type, properties: Object.fromEntries(properties), required } : { type };
}

function onlyOne<Value>(values: Value[]): Value | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

function lookUp(root: object, reference: string): FullSchema | undefined {
  const path = reference.split('/').slice(1);
  return path.reduce<object | undefined>((at, key) => at?.[key.replaceAll('~1', '/').replaceAll('~0', '~') as keyof object], root);
}
