import type { FileRules } from '../file-rules.ts';

export const GRADLE_FILES = ['build.gradle', 'build.gradle.kts'];

/** Failsafe's names for tests. */
export const INTEGRATION_TEST = /(?:\/IT[A-Z]\w*|[a-z\d]IT(?:Case)?)\.(?:java|kt|groovy|scala)$/;

/** Whether a path is among resources or build outputs. A package, too, may have the name of such a folder. */
export function isOutsideSources(path: string): boolean {
  return /(^|\/)(resources|target|build)\//.test(
    path.replace(/(^|\/)(src\/\w+|tests?)\/(java|kotlin|groovy|scala)\/.*/, '/'),
  );
}

export const files = {
  languages: { java: { extensions: ['.java'] }, kotlin: { extensions: ['.kt'], minStars: 200 } },
  alsoBuilds: ['scala'],
  manifests: ['pom.xml', ...GRADLE_FILES, 'build.xml'],
  runners: ['maven', 'gradle', 'ant'],
  tests: {
    files: [/[a-z\d]Tests?\.(?:java|kt|groovy)$/],
    folders: [
      // Gradle's source sets, and integration tests
      /^(?:android|common|jvm|js|native|ios|desktop|shared|int)(?:Unit|Instrumented)?Test\//,
      /^src\/it\/(?:java|scala|kotlin|resources)\//,
    ],
    productFolders: [/^src\/main\/(?:java|kotlin|scala|groovy|clojure|resources)\//],
  },
  hookFiles: [
    /(?:^|\/)(?:\.mvn\/|gradle\.properties$|junit-platform\.properties$)/,
    /\/META-INF\/services\/org\.(?:junit|testng)\./,
  ],
} as const satisfies FileRules;
