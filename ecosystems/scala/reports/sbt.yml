version: |-
  sbt.version=1.9.9
  "scalatest-funsuite" % "3.2.18"
command:
  runner: sbt
  argv:
    - sbt
    - -batch
    - -Dsbt.server.autostart=false
    - -Dsbt.color=false
    - -Dsbt.supershell=false
    - -Dsbt.offline=true
    - onJvm Test/test
  targets: []
  cwd: .
  env: {}
calls:
  - argv:
      - bash
      - -c
      - exec "$@" 2>&1
      - "-"
      - sbt
      - -batch
      - -Dsbt.server.autostart=false
      - -Dsbt.color=false
      - -Dsbt.supershell=false
      - -Dsbt.offline=true
      - onJvm Test/test
    code: 1
    stdout: |
      [info] welcome to sbt 1.9.9 (N/A Java 17.0.18-internal)
      [info] loading project definition from /testbed/project
      [info] loading settings for project testbed from build.sbt ...
      [info] set current project to testbed (in build file:/testbed/)
      [info] compiling 1 Scala source to /testbed/numbers/target/scala-2.13/test-classes ...
      [info] done compiling
      [info] NumbersSuite:
      [info] - passes
      [info] - fails *** FAILED ***
      [info]   org.scalatest.exceptions.TestFailedException was thrown. (Suites.scala:5)
      [info] - is skipped !!! IGNORED !!!
      [info] - is cancelled !!! CANCELED !!!
      [info]   org.scalatest.exceptions.TestCanceledException was thrown. (Suites.scala:8)
      [info] Run completed in 641 milliseconds.
      [info] Total number of tests run: 2
      [info] Suites: completed 1, aborted 0
      [info] Tests: succeeded 1, failed 1, canceled 1, ignored 1, pending 0
      [info] *** 1 TEST FAILED ***
      [error] Failed tests:
      [error] 	lib.NumbersSuite
      [error] (numbers / Test / test) sbt.TestsFailedException: Tests unsuccessful
      [error] Total time: 18 s, completed Dec 30, 2026, 6:57:06 AM
    files:
      /testbed/numbers/target/test-reports/TEST-lib.NumbersSuite.xml: |-
        <?xml version='1.0' encoding='UTF-8'?>
        <testsuite hostname="HOST" name="lib.NumbersSuite" tests="4" errors="0" failures="1" skipped="1" time="0.031" timestamp="2026-12-30T06:57:05">
                  <properties>
              <property name="java.specification.version" value="17"/><property name="sun.jnu.encoding" value="UTF-8"/><property name="sun.arch.data.model" value="64"/><property name="sbt.supershell" value="false"/><property name="java.vendor.url" value="https://openjdk.java.net/"/><property name="sun.boot.library.path" value="/opt/toolchain/lib/jvm/lib"/><property name="sun.java.command" value="/opt/toolchain/share/sbt/bin/sbt-launch.jar onJvm Test/test"/><property name="jdk.debug" value="release"/><property name="java.specification.vendor" value="Oracle Corporation"/><property name="java.version.date" value="2026-01-20"/><property name="java.home" value="/opt/toolchain/lib/jvm"/><property name="file.separator" value="/"/><property name="java.vm.compressedOopsMode" value="32-bit"/><property name="line.separator" value="
        "/><property name="java.vm.specification.vendor" value="Oracle Corporation"/><property name="java.specification.name" value="Java Platform API Specification"/><property name="sun.management.compiler" value="HotSpot 64-Bit Tiered Compilers"/><property name="java.runtime.version" value="17.0.18-internal+0-adhoc.rattler.src"/><property name="user.name" value="root"/><property name="sbt.color" value="false"/><property name="log4j.ignoreTCL" value="true"/><property name="file.encoding" value="UTF-8"/><property name="jnidispatch.path" value="/root/.cache/JNA/temp/jna5663396726695061373.tmp"/><property name="jna.loaded" value="true"/><property name="java.io.tmpdir" value="/tmp"/><property name="java.version" value="17.0.18-internal"/><property name="java.vm.specification.name" value="Java Virtual Machine Specification"/><property name="native.encoding" value="UTF-8"/><property name="java.library.path" value="/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib"/><property name="java.vendor" value="N/A"/><property name="java.specification.maintenance.version" value="1"/><property name="scala.ext.dirs" value="/root/.sbt/1.0/java9-rt-ext-n_a_17_0_18_internal"/><property name="sun.io.unicode.encoding" value="UnicodeLittle"/><property name="java.class.path" value="/opt/toolchain/share/sbt/bin/sbt-launch.jar"/><property name="java.vm.vendor" value="Oracle Corporation"/><property name="jline.shutdownhook" value="false"/><property name="user.timezone" value="Etc/UTC"/><property name="java.vm.specification.version" value="17"/><property name="os.name" value="Linux"/><property name="sun.java.launcher" value="SUN_STANDARD"/><property name="sun.cpu.endian" value="little"/><property name="user.home" value="/root"/><property name="user.language" value="en"/><property name="sbt.script" value="/opt/toolchain/share/sbt/bin/sbt"/><property name="sbt.ipcsocket.tmpdir" value="/tmp/.sbt82f575fe/ipcsocket"/><property name="swoval.tmpdir" value="/tmp/.sbt82f575fe/swoval"/><property name="jline.esc.timeout" value="0"/><property name="path.separator" value=":"/><property name="os.version" value="KERNEL"/><property name="jna.nosys" value="true"/><property name="java.runtime.name" value="OpenJDK Runtime Environment"/><property name="java.vm.name" value="OpenJDK 64-Bit Server VM"/><property name="jna.platform.library.path" value="/usr/lib/x86_64-linux-gnu:/lib/x86_64-linux-gnu:/usr/lib64:/lib64:/usr/lib:/lib"/><property name="java.vendor.url.bug" value="https://bugreport.java.com/bugreport/"/><property name="user.dir" value="/testbed"/><property name="os.arch" value="amd64"/><property name="java.vm.info" value="mixed mode, sharing"/><property name="java.vm.version" value="17.0.18-internal+0-adhoc.rattler.src"/><property name="java.class.version" value="61.0"/><property name="sbt.server.autostart" value="false"/><property name="sbt.offline" value="true"/>
            </properties>
                  <testcase classname="lib.NumbersSuite" name="passes" time="0.023">
                              
                            </testcase><testcase classname="lib.NumbersSuite" name="fails" time="0.004">
                              <failure type="org.scalatest.exceptions.TestFailedException">org.scalatest.exceptions.TestFailedException
        	at org.scalatest.Assertions.newAssertionFailedException(Assertions.scala:472)
        	at org.scalatest.Assertions.newAssertionFailedException$(Assertions.scala:471)
        	at org.scalatest.Assertions$.newAssertionFailedException(Assertions.scala:1231)
        	at org.scalatest.Assertions$AssertionsHelper.macroAssert(Assertions.scala:1295)
        	at lib.NumbersSuite.$anonfun$new$2(Suites.scala:5)
        	at org.scalatest.OutcomeOf.outcomeOf(OutcomeOf.scala:85)
        	at org.scalatest.OutcomeOf.outcomeOf$(OutcomeOf.scala:83)
        	at org.scalatest.OutcomeOf$.outcomeOf(OutcomeOf.scala:104)
        	at org.scalatest.Transformer.apply(Transformer.scala:22)
        	at org.scalatest.Transformer.apply(Transformer.scala:20)
        	at org.scalatest.funsuite.AnyFunSuiteLike$$anon$1.apply(AnyFunSuiteLike.scala:226)
        	at org.scalatest.TestSuite.withFixture(TestSuite.scala:196)
        	at org.scalatest.TestSuite.withFixture$(TestSuite.scala:195)
        	at org.scalatest.funsuite.AnyFunSuite.withFixture(AnyFunSuite.scala:1564)
        	at org.scalatest.funsuite.AnyFunSuiteLike.invokeWithFixture$1(AnyFunSuiteLike.scala:224)
        	at org.scalatest.funsuite.AnyFunSuiteLike.$anonfun$runTest$1(AnyFunSuiteLike.scala:236)
        	at org.scalatest.SuperEngine.runTestImpl(Engine.scala:306)
        	at org.scalatest.funsuite.AnyFunSuiteLike.runTest(AnyFunSuiteLike.scala:236)
        	at org.scalatest.funsuite.AnyFunSuiteLike.runTest$(AnyFunSuiteLike.scala:218)
        	at org.scalatest.funsuite.AnyFunSuite.runTest(AnyFunSuite.scala:1564)
        	at org.scalatest.funsuite.AnyFunSuiteLike.$anonfun$runTests$1(AnyFunSuiteLike.scala:269)
        	at org.scalatest.SuperEngine.$anonfun$runTestsInBranch$1(Engine.scala:413)
        	at scala.collection.immutable.List.foreach(List.scala:334)
        	at org.scalatest.SuperEngine.traverseSubNodes$1(Engine.scala:401)
        	at org.scalatest.SuperEngine.runTestsInBranch(Engine.scala:396)
        	at org.scalatest.SuperEngine.runTestsImpl(Engine.scala:475)
        	at org.scalatest.funsuite.AnyFunSuiteLike.runTests(AnyFunSuiteLike.scala:269)
        	at org.scalatest.funsuite.AnyFunSuiteLike.runTests$(AnyFunSuiteLike.scala:268)
        	at org.scalatest.funsuite.AnyFunSuite.runTests(AnyFunSuite.scala:1564)
        	at org.scalatest.Suite.run(Suite.scala:1114)
        	at org.scalatest.Suite.run$(Suite.scala:1096)
        	at org.scalatest.funsuite.AnyFunSuite.org$scalatest$funsuite$AnyFunSuiteLike$$super$run(AnyFunSuite.scala:1564)
        	at org.scalatest.funsuite.AnyFunSuiteLike.$anonfun$run$1(AnyFunSuiteLike.scala:273)
        	at org.scalatest.SuperEngine.runImpl(Engine.scala:535)
        	at org.scalatest.funsuite.AnyFunSuiteLike.run(AnyFunSuiteLike.scala:273)
        	at org.scalatest.funsuite.AnyFunSuiteLike.run$(AnyFunSuiteLike.scala:272)
        	at org.scalatest.funsuite.AnyFunSuite.run(AnyFunSuite.scala:1564)
        	at org.scalatest.tools.Framework.org$scalatest$tools$Framework$$runSuite(Framework.scala:321)
        	at org.scalatest.tools.Framework$ScalaTestTask.execute(Framework.scala:517)
        	at sbt.TestRunner.runTest$1(TestFramework.scala:153)
        	at sbt.TestRunner.run(TestFramework.scala:168)
        	at sbt.TestFramework$$anon$3$$anonfun$$lessinit$greater$1.$anonfun$apply$1(TestFramework.scala:336)
        	at sbt.TestFramework$.sbt$TestFramework$$withContextLoader(TestFramework.scala:296)
        	at sbt.TestFramework$$anon$3$$anonfun$$lessinit$greater$1.apply(TestFramework.scala:336)
        	at sbt.TestFramework$$anon$3$$anonfun$$lessinit$greater$1.apply(TestFramework.scala:336)
        	at sbt.TestFunction.apply(TestFramework.scala:348)
        	at sbt.Tests$.processRunnable$1(Tests.scala:475)
        	at sbt.Tests$.$anonfun$makeSerial$1(Tests.scala:481)
        	at sbt.std.Transform$$anon$3.$anonfun$apply$2(Transform.scala:47)
        	at sbt.std.Transform$$anon$4.work(Transform.scala:69)
        	at sbt.Execute.$anonfun$submit$2(Execute.scala:283)
        	at sbt.internal.util.ErrorHandling$.wideConvert(ErrorHandling.scala:24)
        	at sbt.Execute.work(Execute.scala:292)
        	at sbt.Execute.$anonfun$submit$1(Execute.scala:283)
        	at sbt.ConcurrentRestrictions$$anon$4.$anonfun$submitValid$1(ConcurrentRestrictions.scala:265)
        	at sbt.CompletionService$$anon$2.call(CompletionService.scala:65)
        	at java.base/java.util.concurrent.FutureTask.run(FutureTask.java:264)
        	at java.base/java.util.concurrent.Executors$RunnableAdapter.call(Executors.java:539)
        	at java.base/java.util.concurrent.FutureTask.run(FutureTask.java:264)
        	at java.base/java.util.concurrent.ThreadPoolExecutor.runWorker(ThreadPoolExecutor.java:1136)
        	at java.base/java.util.concurrent.ThreadPoolExecutor$Worker.run(ThreadPoolExecutor.java:635)
        	at java.base/java.lang.Thread.run(Thread.java:840)
        </failure>
                            </testcase><testcase classname="lib.NumbersSuite" name="is skipped" time="-0.001">
                              <skipped/>
                            </testcase><testcase classname="lib.NumbersSuite" name="is cancelled" time="0.005">
                              
                            </testcase>
                  <system-out><![CDATA[]]></system-out>
                  <system-err><![CDATA[]]></system-err>
                </testsuite>
