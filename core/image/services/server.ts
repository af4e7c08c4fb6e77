import type { Service } from '../recipe.ts';

/** A service with what its recipe may leave open, and its place in the image. */
export interface Instance extends Service {
  port: number;
  /** Where its conda-forge packages are. */
  prefix: string;
  /** Its data as every run starts. Only copies of it are used. */
  template: string;
}

/** How to install and run one kind of service. */
export interface Server {
  port?: number;
  packages(service: Service): { debian: string[] } | { conda: string[] };
  /** Programs under its prefix that tests and set-up steps call. */
  clients?: string[];
  /** Bash command lines that fill the template. Builds may share a network, so they open no port. */
  initialise?(instance: Instance): string[];
  /** It stays in the foreground, and listens on the given loopback addresses only. */
  command(instance: Instance, data: string, addresses: string[]): string[];
  /** What it logs once it takes requests, if it opens its port before that. */
  ready?: RegExp;
  /** The Unix socket at which to reach it, if it has no port. */
  socket?: string;
  /** A bash command line that makes the places where clients look for its Unix socket. */
  socketPlaces?(instance: Instance): string;
  /** If SIGTERM would make it wait for its clients. */
  stopSignal?: 'SIGQUIT';
  env?: Record<string, string>;
}

/** PostgreSQL refuses to run as root, and no server needs to. */
export const SERVICE_USER = 'nobody';
export const AS_SERVICE_USER = ['setpriv', `--reuid=${SERVICE_USER}`, '--regid=nogroup', '--clear-groups'];

/** The last of several users with one name counts. */
export function passwordsOf({ users }: Service): Map<string, string> {
  return new Map(users.map(({ name, password }) => [name, password]));
}
