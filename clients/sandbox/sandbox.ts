// Where untrusted code runs. Activities, workers and operations know only these types. An implementation is one folder
// beside clients/docker/, is chosen in clients/sandboxes.ts, and must pass test/support/sandbox-contract.ts.
import type { Config } from '../../core/domain/collections/config.ts';
import type { DiskSpace } from '../../core/image/disk-budget.ts';
import type { Layer } from '../../core/image/layers.ts';
import type { ArchiveFile } from './archive.ts';

/**
 * A command that fails or passes a limit is a result. A failure of the sandbox itself is thrown as a `Fault`, so that
 * it never looks like a failing test. An aborted call removes what it made, and throws the signal's reason.
 */
export interface Sandbox {
  /** Names the place that holds the images, for as long as it holds them. Work that needs an image is sent there. */
  host: string;
  /** Where it is reached. If that is a server that Taskmill started, workers restart the server when it dies. */
  endpoint: string;
  /** As OCI images spell it, such as amd64 or arm64. */
  architecture: string;
  /** With `memoryBytes`, decides how many jobs a worker runs at once. */
  cores: number;
  memoryBytes: number;
  /** The image that the root layer starts from. It has bash and micromamba. */
  baseImage: string;

  /** Undefined unless a job could run in this image now. */
  findImage(tag: string): Promise<Image | undefined>;
  /** Fetches an image from its registry. Throws a `registry-error` fault if it cannot. */
  pullImage(name: string): Promise<void>;
  /** Runs a command in a fresh container, which is removed however the command ends. */
  run(job: ContainerJob, signal: AbortSignal): Promise<ContainerResult>;
  /** Starts a container that stays up between commands. It has no network, and commands start in the work tree. */
  open(image: string, limits: Limits): Promise<Container>;

  /** The disk that containers write to. */
  measureDisk(signal: AbortSignal): Promise<DiskSpace>;
  /** Removes the containers left by this process, by dead processes on this machine, and by these lost workers. */
  sweep(lostWorkerIds?: readonly string[]): Promise<void>;
  /** Called when a worker stops. Sweeps, and frees whatever was kept between jobs. The sandbox stays usable. */
  release(): Promise<void>;
  /** One sentence for `taskmill doctor`, on what a job with the `build` network can reach. */
  describeIsolation(): string;

  /** Without one, the sandbox runs only images that were built elsewhere. */
  builder?: ImageBuilder;
}

export interface Image {
  /** Differs whenever the content does. It can be given wherever an image is named. */
  id: string;
  architecture: string;
}

export interface Limits {
  timeoutSeconds: number;
  memoryMb: number;
  maxProcesses: number;
  /** Of stdout and stderr together. */
  maxOutputMb: number;
  /** Of what the container writes. */
  maxDiskMb: number;
}

export type ExceededLimit = 'timeout' | 'out-of-memory' | 'output-limit' | 'disk-limit';

/** The whole lines that a command has printed, of which `text` may lack some in the middle. No registry login is in them. */
export interface LogSoFar {
  text: string;
  lineCount: number;
}

/** Is called as a command starts, with a function that reads its log at any later time. */
export type LogWatcher = (read: () => LogSoFar) => void;

export interface ContainerJob {
  /** A tag or an id. */
  image: string;
  command: string[];
  /** Copied in before the command starts. Their paths start at the container's root. */
  files?: ArchiveFile[];
  /** Files to copy out afterwards: each absolute path, with the most bytes that the file may have. */
  outputs?: Record<string, number>;
  /**
   * `none` has only loopback, and is what tests get. `build` reaches the package registries but not the host, and has
   * the proxy, mirror and certificate settings in `NETWORK_FOLDER`.
   */
  network: 'none' | 'build';
  /** Replaces `localhost` as the name of a container that has no network. */
  hostname?: string;
  limits: Limits;
  watch?: LogWatcher;
}

export interface ContainerResult {
  exitCode: number;
  /** The limit at which the command was stopped, if it was. */
  limit: ExceededLimit | undefined;
  /** The start and the end of stdout and stderr, with no registry login in them. */
  log: string;
  /** By path. An output that is missing, too large or not a regular file is left out. */
  outputs: Map<string, Buffer>;
}

export interface Container {
  /** Returns the command's exit code. */
  exec(command: string[], streams: Streams, signal?: AbortSignal): Promise<number>;
  copyIn(files: ArchiveFile[]): Promise<void>;
  remove(): Promise<void>;
}

export interface Streams {
  stdin?: NodeJS.ReadableStream;
  stdout: NodeJS.WritableStream;
  stderr: NodeJS.WritableStream;
  /** Gives the command a terminal, which follows this one's size. */
  terminal?: NodeJS.WriteStream;
}

export interface ImageBuilder {
  /** The registry logins that builds are given. They must be removed from any file that is read out of an image. */
  secrets: string[];
  store: ImageStore;
  /**
   * Runs a layer's instructions on its parent, with these files copied in, and tags the result. A failed build leaves
   * no image. Callers use `ensureLayer`, which skips a layer that exists and shares a build in progress.
   */
  build(layer: Layer, files: ArchiveFile[], options: BuildOptions): Promise<LayerBuild>;
  /**
   * Adds a layer that needs no network, and throws a fault if its command fails. Does nothing if the tag already names
   * an image on that parent.
   */
  extend(extension: Extension, signal: AbortSignal): Promise<void>;
  /** Gives an image another name, which ends in a tag. */
  tag(image: string, name: string): Promise<void>;
  /** Records that `store.owner` uses this task image, so that other owners do not evict it. */
  claim(tag: string): Promise<void>;
  /** Returns the pushed image's name, pinned by digest. */
  push(image: string, repository: string, tag: string): Promise<string>;
  /** Takes a name away. An image goes with its last. */
  untag(name: string): Promise<void>;
  /** These images as one tar archive that `docker load` reads. One that is given by its id is saved with no name. */
  save(images: readonly string[], signal: AbortSignal): Promise<NodeJS.ReadableStream>;
  /** Adds the images of such an archive, under the names that it gives them. */
  load(archive: NodeJS.ReadableStream, signal: AbortSignal): Promise<void>;
}

export interface Extension {
  parentId: string;
  tag: string;
  /** Their paths start at the image's root. */
  files: ArchiveFile[];
  /** Runs once they are in place. */
  command: string;
}

export interface BuildOptions {
  limits: Config['environment'];
  signal: AbortSignal;
  /** Whose cache a dependency layer may use. Lower layers serve every repository, so they use none. */
  repositoryId?: number;
  watch?: LogWatcher;
}

export interface LayerBuild {
  outcome: 'built' | 'failed' | ExceededLimit;
  /** Each instruction's output follows a line that starts `Step 1/3 : `, by which a failure is diagnosed. */
  log: string;
}

/** The layers that Taskmill has built on one host, for eviction and `taskmill prune`. */
export interface ImageStore extends Pick<Sandbox, 'host' | 'sweep'> {
  /** Tells this state folder's images from those of other state folders on the same host. */
  owner: string;
  list(): Promise<StoredImage[]>;
  /** Drops these owners' claims, and removes the image unless another owner or a container has it. Says if it did. */
  remove(image: StoredImage, owners: string[]): Promise<boolean>;
}

export interface StoredImage {
  id: string;
  tags: string[];
  /** The id of the image that it was built on. */
  parent: string | undefined;
  /** Beyond those of its parent. */
  bytes: number;
  /** The owners that have claimed it. */
  owners: string[];
  /** A container uses it, or somebody has given it a name of their own. */
  isHeld: boolean;
}
