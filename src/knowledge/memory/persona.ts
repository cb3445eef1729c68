export interface Introduction {
  /** What to call the user. */
  user: string;
  assistant: string;
  style: string;
}

/** The persona that the welcome's answers make. Any of them may be empty. */
export function personaOf({ user, assistant, style }: Introduction): string {
  return [assistant && `Your name: ${assistant}`, user && `Call the user: ${user}`, style && `Your style: ${style}`]
    .filter(Boolean)
    .join('\n');
}
