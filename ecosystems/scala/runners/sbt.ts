import { jvmRunner } from '../../java/runners/jvm.ts';

export const sbt = jvmRunner({
  reports: '**/target/test-reports/*.xml',
  testsFailed: /sbt\.TestsFailedException/,
  select: (classes) => [`-Dtaskmill.tests=${classes.map(({ className }) => className).join(',')}`],
});
