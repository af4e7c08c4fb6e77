import { z } from 'zod';
import { RUNNER_NAMES } from '../../ecosystems/files.ts';
import { oneLine } from '../util/text.ts';
import { Copy } from './copies.ts';

/** Where the repository is in every image. SWE-bench's harness expects this path. */
export const WORKDIR = '/testbed';
/** The toolchain's prefix; its `bin` is first on PATH. */
export const TOOLCHAIN_PREFIX = '/opt/toolchain';
/** Holds the toolchain's `resolver`. It is not on PATH. */
export const RESOLVER_PREFIX = '/opt/resolver';
/** The prefix of the Node that runs the grader. It is not on PATH, so tests never see it. */
export const PRIVATE_NODE_PREFIX = '/opt/taskmill/node';

export const Environment = z.record(z.string().regex(/^[A-Za-z_]\w*$/, 'is not a variable name'), z.string());

/** A bash command line, run in `cwd` (relative to the repository; `.` is its root). */
export const Step = z.strictObject({ run: z.string().min(1), cwd: z.string().default('.') });
export type Step = z.infer<typeof Step>;

export const RunnerName = z.enum(RUNNER_NAMES);
export type RunnerName = z.infer<typeof RunnerName>;

/** One direct call of a test runner. The grader adds the flags that make it write a report. */
export const TestCommand = z.strictObject({
  /** Fixes how the program is made to report, and the report's format. */
  runner: RunnerName,
  /** The program and its options, with no shell, and without `targets`. */
  argv: z.array(z.string()).min(1),
  /** The files, folders or globs that the project passes to the runner. A narrowed run replaces them. */
  targets: z.array(z.string()).default([]),
  cwd: z.string().default('.'),
  env: Environment.default({}),
  /** Goes into the ids of its tests, where another command runs the same ones. */
  label: z.string().optional(),
  /** Makes it a fallback: it runs only those of these files, from the repository's root, that no earlier command reported. */
  fallbackFor: z.array(z.string()).optional(),
  /** For `program`: a bash command line that brings the program up to date. */
  build: z.string().optional(),
});
export type TestCommand = z.infer<typeof TestCommand>;

export const ServiceName = z.enum(['postgresql', 'mysql', 'mariadb', 'mongodb', 'redis', 'memcached', 'xvfb']);
export type ServiceName = z.infer<typeof ServiceName>;

/** Of a user or a database. It needs no escaping between quotes, in SQL or in a shell. */
export const PlainName = z.string().regex(/^\w[\w.-]{0,62}$/, 'is not a plain name');
export const HostName = z.string().regex(/^[a-z][\w.-]{0,62}$/i, 'is not a host name');
export const Port = z.int().min(1024).max(65_535);
export const Login = z.strictObject({
  name: PlainName,
  password: z
    .string()
    .regex(/^[ -~]*$/, 'must be one line of ASCII')
    .default(''),
});
export type Login = z.infer<typeof Login>;

/** A server that the grader runs on loopback while the tests run. */
export const Service = z.strictObject({
  name: ServiceName,
  /** A version prefix, for a server from conda-forge. */
  version: z
    .string()
    .regex(/^\d+(\.\d+)*$/, 'must be a version such as "15"')
    .optional(),
  /** Without it, the server's usual one. */
  port: Port.optional(),
  /** Further names for loopback. */
  hosts: z.array(HostName).default([]),
  users: z.array(Login).default([]),
  databases: z.array(PlainName).default([]),
  /** For PostgreSQL, beyond those that come with it. */
  extensions: z.array(z.enum(['postgis', 'pgvector'])).default([]),
  /** Set for `setup` and the tests. The build also runs in the image, where there is no server to point it at. */
  env: Environment.default({}),
  /** Run in each state between the build and the tests, since a patch may change a schema or a migration. */
  setup: z.array(Step).default([]),
});
export type Service = z.infer<typeof Service>;

/** A file in which a build writes down the versions that it chose, and that it keeps to if it finds one. */
export const Lockfile = z.strictObject({
  layer: z.enum(['dependencies', 'task']),
  /** From the repository's root. */
  path: z.string(),
  /** Where the layer keeps it, if not there. */
  keptAt: z.string().optional(),
});
export type Lockfile = z.infer<typeof Lockfile>;

/** Everything that decides a task's image and how its tests run. The Dockerfile is a pure function of it. */
export const Recipe = z.strictObject({
  ecosystem: z.string(),
  toolchain: z.strictObject({
    /** A package, and a version prefix such as `18` or `3.11`. */
    name: z.string(),
    version: z.string(),
    /** The package is conda-forge's or, with this, Debian's: `name-version`, or the one that is named here. */
    fromDebian: z.union([z.literal(true), z.string()]).optional(),
    /** A Debian 12 image that has the toolchain, where no package does. It takes the place of the base image. */
    image: z.string().optional(),
    /** Further packages from the same source. */
    tools: z.array(z.string()).optional(),
    /** A conda-forge package that resolves dependencies as of a date, which the toolchain cannot. */
    resolver: z.string().optional(),
    /** Shell patterns for what these packages bring and nothing uses, relative to their prefix. */
    unused: z.array(z.string().regex(/^[\w*][\w*/-]*$/)).optional(),
    /** Libraries that the grader's Node has too become links to those. */
    sharesLibraries: z.literal(true).optional(),
    /** Installs the package manager and the like. */
    setup: z.array(Step),
  }),
  /** An address of the registry, if the recipe needs one. A build that fails while it does not answer is a fault. */
  registry: z.url().optional(),
  /** Debian packages. */
  systemPackages: z.array(z.string()),
  /** Set while dependencies install, and from then on. */
  env: Environment,
  dependencies: z.strictObject({
    /** What decides the versions. */
    resolution: z.enum(['lockfile', 'date', 'unpinned']),
    /** The manifests, reduced to what installation needs. Contents are stored apart, under their hash. */
    files: z.array(z.strictObject({ path: z.string(), sha256: z.string() })),
    install: z.array(Step),
    /** Compiles the installed packages, with `files` at hand again, so that no task layer has to. */
    compile: z.array(Step).optional(),
  }),
  /** Set where the build takes the versions of its day. They are stored, so that a rebuild gets the same. */
  lockfiles: z.array(Lockfile).optional(),
  /** Folders put first on PATH once the dependencies are installed. */
  path: z.array(z.string()),
  /** Checked out in the task layer, outermost first. */
  submodules: z.array(z.strictObject({ path: z.string(), commit: z.string().regex(/^[0-9a-f]+$/) })).optional(),
  /** Files of the base commit that the git copy lacks. The image's git does not know of them. */
  missingFiles: z.array(z.string()).optional(),
  /** A name in `/` that leads to the repository, unless Debian has it. SWE-rebench's harness looks there. */
  link: z
    .string()
    .regex(/^[\w.-]+$/)
    .optional(),
  /** Run once in the task layer, when the source is there. */
  prepare: z.array(Step),
  /** Run in the task layer, and again in each state after its patches. */
  build: z.array(Step),
  /** Later releases of the project that the layers bring. A last layer takes them out. */
  replacedCopies: z.array(Copy).optional(),
  services: z.array(Service).optional(),
  tests: z.array(TestCommand),
  /** It works although its log asks for a repair, since none helped. */
  toleratesFailures: z.literal(true).optional(),
  /** Set where `tests` run only some of the packages that the project's own command does: their folders. */
  testedPackages: z.array(z.string()).optional(),
  /** The files whose doctests the project's own command runs, and `tests` do not. */
  doctestsLeftOut: z.array(z.string()).optional(),
  /** Each choice, with the file or rule that it came from. It is no part of any image's key. */
  evidence: z.array(z.strictObject({ choice: z.string(), value: z.string(), source: z.string() })),
});
export type Recipe = z.infer<typeof Recipe>;
export type Evidence = Recipe['evidence'][number];

/** For people to read. */
export function testCommandLines({ tests }: Recipe): string[] {
  return tests.map(({ runner, argv, targets, cwd }) =>
    oneLine(`${runner}, in ${cwd}: ${[...argv, ...targets].join(' ')}`, 2000),
  );
}
