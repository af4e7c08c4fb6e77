version: |-
  sbt.version=1.9.9
  "munit" % "0.7.29"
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
    stdout: "[info] welcome to sbt 1.9.9 (N/A Java 17.0.18-internal)

      [info] loading project definition from /testbed/project

      [info] loading settings for project testbed from build.sbt ...

      [info] set current project to testbed (in build file:/testbed/)

      [info] compiling 1 Scala source to /testbed/numbers/target/scala-2.13/test-classes ...

      [info] done compiling

      \e[32mlib.NumbersSuite:\e[0m

      \e[32m  + \e[0m\e[32mpasses\e[0m \e[90m0.221s\e[0m

      \e[91m==> X \e[0m\e[91mlib.NumbersSuite\e[0m.\e[91mfails\e[0m  \e[90m0.074s\e[0m munit.ComparisonFailException: /testbed/numbers/src/test/scala/Suites.scala:5

      4:  test(\"passes\") { assertEquals(2 + 2, 4) }

      \e[7m5:  test(\"fails\") { assertEquals(2 + 2, 5) }\e[0m

      6:  test(\"is skipped\".ignore) {}

      values are not the same

      \e[1m=> Obtained\e[0m

      4

      \e[1m=> Diff\e[0m (\e[91m- obtained\e[0m, \e[92m+ expected\e[0m)

      \e[91m-4\e[0m

      \e[92m+5\e[0m

      \e[90m    at \e[0m\e[90mmunit.FunSuite.assertEquals\e[0m\e[90m(\e[0m\e[90mFunSuite.scala\e[0m:\e[90m11\e[0m\e[90m)\e[0m

      \e[1m    at \e[0m\e[1mlib.NumbersSuite.$anonfun$new$3\e[0m\e[1m(\e[0m\e[1mSuites.scala\e[0m:\e[1m5\e[0m\e[1m)\e[0m

      \e[33m==> i \e[0m\e[33mlib.NumbersSuite\e[0m.\e[33mis skipped\e[0m ignored \e[90m0.0s\e[0m

      \e[32m  + \e[0m\e[32massumes\e[0m \e[90m0.006s\e[0m

      [error] Failed: Total 4, Failed 1, Errors 0, Passed 2, Skipped 1

      [error] Failed tests:

      [error] \tlib.NumbersSuite

      [error] (numbers / Test / test) sbt.TestsFailedException: Tests unsuccessful

      [error] Total time: 31 s, completed Dec 30, 2026, 6:53:22 AM\n"
    files:
      /testbed/numbers/target/test-reports/TEST-lib.NumbersSuite.xml: |-
        <?xml version='1.0' encoding='UTF-8'?>
        <testsuite hostname="HOST" name="lib.NumbersSuite" tests="4" errors="0" failures="1" skipped="1" time="0.301" timestamp="2026-12-30T06:53:19">
                  <properties>
              <property name="java.specification.version" value="17"/><property name="sun.jnu.encoding" value="UTF-8"/><property name="sun.arch.data.model" value="64"/><property name="sbt.supershell" value="false"/><property name="java.vendor.url" value="https://openjdk.java.net/"/><property name="sun.boot.library.path" value="/opt/toolchain/lib/jvm/lib"/><property name="sun.java.command" value="/opt/toolchain/share/sbt/bin/sbt-launch.jar onJvm Test/test"/><property name="jdk.debug" value="release"/><property name="java.specification.vendor" value="Oracle Corporation"/><property name="java.version.date" value="2026-01-20"/><property name="java.home" value="/opt/toolchain/lib/jvm"/><property name="file.separator" value="/"/><property name="java.vm.compressedOopsMode" value="32-bit"/><property name="line.separator" value="
        "/><property name="java.vm.specification.vendor" value="Oracle Corporation"/><property name="java.specification.name" value="Java Platform API Specification"/><property name="sun.management.compiler" value="HotSpot 64-Bit Tiered Compilers"/><property name="java.runtime.version" value="17.0.18-internal+0-adhoc.rattler.src"/><property name="user.name" value="root"/><property name="sbt.color" value="false"/><property name="log4j.ignoreTCL" value="true"/><property name="file.encoding" value="UTF-8"/><property name="jnidispatch.path" value="/root/.cache/JNA/temp/jna16727272141825345780.tmp"/><property name="jna.loaded" value="true"/><property name="java.io.tmpdir" value="/tmp"/><property name="java.version" value="17.0.18-internal"/><property name="java.vm.specification.name" value="Java Virtual Machine Specification"/><property name="native.encoding" value="UTF-8"/><property name="java.library.path" value="/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib"/><property name="java.vendor" value="N/A"/><property name="java.specification.maintenance.version" value="1"/><property name="scala.ext.dirs" value="/root/.sbt/1.0/java9-rt-ext-n_a_17_0_18_internal"/><property name="sun.io.unicode.encoding" value="UnicodeLittle"/><property name="java.class.path" value="/opt/toolchain/share/sbt/bin/sbt-launch.jar"/><property name="java.vm.vendor" value="Oracle Corporation"/><property name="jline.shutdownhook" value="false"/><property name="user.timezone" value="Etc/UTC"/><property name="java.vm.specification.version" value="17"/><property name="os.name" value="Linux"/><property name="sun.java.launcher" value="SUN_STANDARD"/><property name="sun.cpu.endian" value="little"/><property name="user.home" value="/root"/><property name="user.language" value="en"/><property name="sbt.script" value="/opt/toolchain/share/sbt/bin/sbt"/><property name="sbt.ipcsocket.tmpdir" value="/tmp/.sbt82f575fe/ipcsocket"/><property name="swoval.tmpdir" value="/tmp/.sbt82f575fe/swoval"/><property name="jline.esc.timeout" value="0"/><property name="path.separator" value=":"/><property name="os.version" value="KERNEL"/><property name="jna.nosys" value="true"/><property name="java.runtime.name" value="OpenJDK Runtime Environment"/><property name="java.vm.name" value="OpenJDK 64-Bit Server VM"/><property name="jna.platform.library.path" value="/usr/lib/x86_64-linux-gnu:/lib/x86_64-linux-gnu:/usr/lib64:/lib64:/usr/lib:/lib"/><property name="java.vendor.url.bug" value="https://bugreport.java.com/bugreport/"/><property name="user.dir" value="/testbed"/><property name="os.arch" value="amd64"/><property name="java.vm.info" value="mixed mode, sharing"/><property name="java.vm.version" value="17.0.18-internal+0-adhoc.rattler.src"/><property name="java.class.version" value="61.0"/><property name="sbt.server.autostart" value="false"/><property name="sbt.offline" value="true"/>
            </properties>
                  <testcase classname="lib.NumbersSuite" name="passes" time="0.221">
                              
                            </testcase><testcase classname="lib.NumbersSuite" name="fails" time="0.074">
                              <failure message="/testbed/numbers/src/test/scala/Suites.scala:5
        4:  test(&quot;passes&quot;) { assertEquals(2 + 2, 4) }
        [7m5:  test(&quot;fails&quot;) { assertEquals(2 + 2, 5) }[0m
        6:  test(&quot;is skipped&quot;.ignore) {}
        values are not the same
        [1m=&gt; Obtained[0m
        4
        [1m=&gt; Diff[0m ([91m- obtained[0m, [92m+ expected[0m)
        [91m-4[0m
        [92m+5[0m" type="munit.ComparisonFailException">munit.ComparisonFailException: /testbed/numbers/src/test/scala/Suites.scala:5
        4:  test(&quot;passes&quot;) { assertEquals(2 + 2, 4) }
        [7m5:  test(&quot;fails&quot;) { assertEquals(2 + 2, 5) }[0m
        6:  test(&quot;is skipped&quot;.ignore) {}
        values are not the same
        [1m=&gt; Obtained[0m
        4
        [1m=&gt; Diff[0m ([91m- obtained[0m, [92m+ expected[0m)
        [91m-4[0m
        [92m+5[0m
        	at munit.FunSuite.assertEquals(FunSuite.scala:11)
        	at lib.NumbersSuite.$anonfun$new$3(Suites.scala:5)
        	at scala.runtime.java8.JFunction0$mcV$sp.apply(JFunction0$mcV$sp.scala:18)
        </failure>
                            </testcase><testcase classname="lib.NumbersSuite" name="is skipped" time="0.0">
                              <skipped/>
                            </testcase><testcase classname="lib.NumbersSuite" name="assumes" time="0.006">
                              
                            </testcase>
                  <system-out><![CDATA[]]></system-out>
                  <system-err><![CDATA[]]></system-err>
                </testsuite>
