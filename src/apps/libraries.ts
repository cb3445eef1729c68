/** The files that ship with Protean under /libs/. */
export interface Libraries {
  library(request: Request): Promise<Response>;
  /** The addresses of those that are meant for apps. */
  libraries(): string[];
  read(address: string): Promise<Uint8Array>;
}
