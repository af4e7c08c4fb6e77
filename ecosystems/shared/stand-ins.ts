/** The repairs, in any ecosystem, that put something else in the place of a dependency, or leave one out. */
export const STAND_IN_REPAIR = /^(stand-ins|nearest-versions|registry-releases|system-dependencies|drop .+)$/;
