import { useState } from 'react';

/** A form's texts, and the props that tie a control to one of them. */
export function useFields<Fields extends Record<string, string>>(initial: Fields) {
  const [fields, setFields] = useState(initial);
  const field = <Name extends keyof Fields>(name: Name) => ({
    value: fields[name],
    onChange: ({ target }: { target: { value: string } }) => setFields({ ...fields, [name]: target.value }),
  });
  return [fields, field] as const;
}
