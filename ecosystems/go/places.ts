export const GOPATH = '/opt/gopath';
/** Holds a `go` that goes before the toolchain's on PATH. */
export const WRAPPER_FOLDER = `${GOPATH}/bin`;
export const STAND_INS = `${GOPATH}/stand-ins`;
/** One `module@version=folder` a line. */
export const REPLACEMENTS = `${STAND_INS}/replacements`;
