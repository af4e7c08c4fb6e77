import type { FileRules } from '../file-rules.ts';

export const GRADLE_FILES = ['build.gradle', 'build.gradle.kts'];

export const files = {
  languages: { java: { extensions: ['.java'] }, kotlin: { extensions: ['.kt'], minStars: 200 } },
  alsoBuilds: ['scala'],
  manifests: ['pom.xml', ...GRADLE_FILES],
  runners: ['maven', 'gradle'],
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
