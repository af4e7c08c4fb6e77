// The one place that chooses the sandbox.
export { openDockerImages as openImageStore, openDockerSandbox as openSandbox } from './docker/index.ts';
