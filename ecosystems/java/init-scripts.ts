// Scripts that Gradle runs before any build.
import { REGISTRIES } from '../../core/image/network/network.ts';

/**
 * Makes every test task run and report whatever the build says, and adds the task that fetches what they need.
 * Plugins come from Central where it has them, as it has Kotlin's, so that one mirror serves.
 */
export const INIT_SCRIPT = `if (gradle.respondsTo('beforeSettings'))
  gradle.beforeSettings { it.pluginManagement.repositories { mavenCentral(); gradlePluginPortal() } }
else
  gradle.settingsEvaluated { it.pluginManagement.repositories { mavenCentral(); gradlePluginPortal() } }
allprojects { project ->
  // The image has one JDK.
  project.afterEvaluate {
    def java = project.extensions.findByName('java')
    def wanted = java?.hasProperty('toolchain') ? java.toolchain.languageVersion : null
    def current = JavaVersion.current().majorVersion
    if (wanted?.present && wanted.get().toString() != current) wanted.set(wanted.get().of(current as int))
  }
  project.tasks.create('taskmillFetch').doLast {
    project.configurations.matching { it.name ==~ System.getProperty('taskmill.set') + '(Compile|Runtime)Classpath|jacocoAgent' }.each { it.resolve() }
    System.getProperty('taskmill.fetch', '').tokenize(',').each {
      if (project.repositories) project.configurations.detachedConfiguration(project.dependencies.create(it)).resolvedConfiguration.lenientConfiguration.artifacts*.file
    }
  }
}
gradle.projectsEvaluated {
  gradle.rootProject.allprojects { project ->
    project.tasks.withType(JavaCompile) { options.compilerArgs.removeAll(['-Werror']) }
    project.tasks.withType(Test) { task ->
      task.ignoreFailures = true
      task.failFast = false
      task.setFinalizedBy([])
      task.outputs.upToDateWhen { false }
      task.filter.failOnNoMatchingTests = false
      System.getProperty('taskmill.tests', '').tokenize(',').each { task.filter.includeTestsMatching(it) }
    }
  }
}
`;

/** Gradle gives up at the first repository that does not answer, although the next may have what it wants. */
export const CENTRAL_ONLY = `def toCentral = { repositories ->
  repositories.withType(MavenArtifactRepository).all { if (it.url?.scheme != 'file') it.url = '${REGISTRIES.maven.url}/' }
}
def inSettings = { settings ->
  [settings.pluginManagement, settings.buildscript].each { toCentral(it.repositories) }
  if (settings.hasProperty('dependencyResolutionManagement')) toCentral(settings.dependencyResolutionManagement.repositories)
}
if (gradle.respondsTo('beforeSettings')) gradle.beforeSettings(inSettings) else gradle.settingsEvaluated(inSettings)
allprojects { project -> [project, project.buildscript].each { toCentral(it.repositories) } }
`;
