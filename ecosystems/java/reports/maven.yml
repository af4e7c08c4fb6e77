version: |-
  Apache Maven 3.9.16 (50e2c7eb1a9cd50ab041c0f7591d943eeb409f68)
  Surefire 3.5.4
command:
  runner: maven
  argv:
    - mvn
    - --batch-mode
    - --no-transfer-progress
    - --no-snapshot-updates
    - -Denforcer.skip=true
    - -Dcheckstyle.skip=true
    - -Dspotless.check.skip=true
    - -Dspotless.apply.skip=true
    - -Dfmt.skip=true
    - -Dformatter.skip=true
    - -Dimpsort.skip=true
    - -Drat.skip=true
    - -Dlicense.skip=true
    - -Djacoco.skip=true
    - -Danimal.sniffer.skip=true
    - -Dpmd.skip=true
    - -Dspotbugs.skip=true
    - -Djapicmp.skip=true
    - -Dmaven.javadoc.skip=true
    - -Dmaven.gitcommitid.skip=true
    - -Dmaven.buildNumber.skip=true
    - --offline
    - -Dmaven.test.failure.ignore=true
    - -DfailIfNoTests=false
    - -Dsurefire.failIfNoSpecifiedTests=false
    - -Dsurefire.skipAfterFailureCount=0
    - test
  targets:
    - .
  cwd: .
  env: {}
calls:
  - argv:
      - bash
      - -c
      - exec "$@" 2>&1
      - "-"
      - mvn
      - --batch-mode
      - --no-transfer-progress
      - --no-snapshot-updates
      - -Denforcer.skip=true
      - -Dcheckstyle.skip=true
      - -Dspotless.check.skip=true
      - -Dspotless.apply.skip=true
      - -Dfmt.skip=true
      - -Dformatter.skip=true
      - -Dimpsort.skip=true
      - -Drat.skip=true
      - -Dlicense.skip=true
      - -Djacoco.skip=true
      - -Danimal.sniffer.skip=true
      - -Dpmd.skip=true
      - -Dspotbugs.skip=true
      - -Djapicmp.skip=true
      - -Dmaven.javadoc.skip=true
      - -Dmaven.gitcommitid.skip=true
      - -Dmaven.buildNumber.skip=true
      - --offline
      - -Dmaven.test.failure.ignore=true
      - -DfailIfNoTests=false
      - -Dsurefire.failIfNoSpecifiedTests=false
      - -Dsurefire.skipAfterFailureCount=0
      - test
    code: 0
    stdout: |
      [INFO] Scanning for projects...
      [INFO] ------------------------------------------------------------------------
      [INFO] Reactor Build Order:
      [INFO] 
      [INFO] words                                                              [jar]
      [INFO] numbers                                                            [jar]
      [INFO] all                                                                [pom]
      [INFO] 
      [INFO] ---------------------------< example:words >----------------------------
      [INFO] Building words 1.0-SNAPSHOT                                        [1/3]
      [INFO]   from words/pom.xml
      [INFO] --------------------------------[ jar ]---------------------------------
      [INFO] 
      [INFO] --- resources:3.4.0:resources (default-resources) @ words ---
      [WARNING] Using platform encoding (UTF-8 actually) to copy filtered resources, i.e. build is platform dependent!
      [INFO] skip non existing resourceDirectory /testbed/words/src/main/resources
      [INFO] 
      [INFO] --- compiler:3.15.0:compile (default-compile) @ words ---
      [INFO] Nothing to compile - all classes are up to date.
      [INFO] 
      [INFO] --- resources:3.4.0:testResources (default-testResources) @ words ---
      [WARNING] Using platform encoding (UTF-8 actually) to copy filtered resources, i.e. build is platform dependent!
      [INFO] skip non existing resourceDirectory /testbed/words/src/test/resources
      [INFO] 
      [INFO] --- compiler:3.15.0:testCompile (default-testCompile) @ words ---
      [INFO] No sources to compile
      [INFO] 
      [INFO] --- surefire:3.5.4:test (default-test) @ words ---
      [INFO] No tests to run.
      [INFO] 
      [INFO] --------------------------< example:numbers >---------------------------
      [INFO] Building numbers 1.0-SNAPSHOT                                      [2/3]
      [INFO]   from numbers/pom.xml
      [INFO] --------------------------------[ jar ]---------------------------------
      [INFO] 
      [INFO] --- resources:3.4.0:resources (default-resources) @ numbers ---
      [WARNING] Using platform encoding (UTF-8 actually) to copy filtered resources, i.e. build is platform dependent!
      [INFO] skip non existing resourceDirectory /testbed/numbers/src/main/resources
      [INFO] 
      [INFO] --- compiler:3.15.0:compile (default-compile) @ numbers ---
      [INFO] Nothing to compile - all classes are up to date.
      [INFO] 
      [INFO] --- resources:3.4.0:testResources (default-testResources) @ numbers ---
      [WARNING] Using platform encoding (UTF-8 actually) to copy filtered resources, i.e. build is platform dependent!
      [INFO] skip non existing resourceDirectory /testbed/numbers/src/test/resources
      [INFO] 
      [INFO] --- compiler:3.15.0:testCompile (default-testCompile) @ numbers ---
      [INFO] Recompiling the module because of changed source code.
      [WARNING] File encoding has not been set, using platform encoding UTF-8, i.e. build is platform dependent!
      [INFO] Compiling 1 source file with javac [debug target 8] to target/test-classes
      [WARNING] bootstrap class path not set in conjunction with -source 8
      [INFO] 
      [INFO] --- surefire:3.5.4:test (default-test) @ numbers ---
      [INFO] Using auto detected provider org.apache.maven.surefire.junitplatform.JUnitPlatformProvider
      [INFO] 
      [INFO] -------------------------------------------------------
      [INFO]  T E S T S
      [INFO] -------------------------------------------------------
      [INFO] Running lib.NumbersTest
      [INFO] Running lib.NumbersTest$Inner
      [ERROR] Tests run: 6, Failures: 2, Errors: 0, Skipped: 1, Time elapsed: 0.147 s <<< FAILURE! -- in lib.NumbersTest$Inner
      [ERROR] lib.NumbersTest.fails -- Time elapsed: 0.052 s <<< FAILURE!
      lib.NumbersTest$Wrong

      [ERROR] lib.NumbersTest.twice(int)[2] -- Time elapsed: 0.021 s <<< FAILURE!
      lib.NumbersTest$Wrong

      [INFO] Tests run: 0, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 1.869 s -- in lib.NumbersTest
      [INFO] 
      [INFO] Results:
      [INFO] 
      [ERROR] Failures: 
      [ERROR]   NumbersTest.fails
      [ERROR]   NumbersTest.twice(int)[2]
      [INFO] 
      [ERROR] Tests run: 6, Failures: 2, Errors: 0, Skipped: 1
      [INFO] 
      [ERROR] There are test failures.

      See /testbed/numbers/target/surefire-reports for the individual test results.
      See dump files (if any exist) [date].dump, [date]-jvmRun[N].dump and [date].dumpstream.
      [INFO] 
      [INFO] ----------------------------< example:all >-----------------------------
      [INFO] Building all 1.0-SNAPSHOT                                          [3/3]
      [INFO]   from pom.xml
      [INFO] --------------------------------[ pom ]---------------------------------
      [INFO] ------------------------------------------------------------------------
      [INFO] Reactor Summary for all 1.0-SNAPSHOT:
      [INFO] 
      [INFO] words .............................................. SUCCESS [  4.877 s]
      [INFO] numbers ............................................ SUCCESS [ 10.997 s]
      [INFO] all ................................................ SUCCESS [  0.001 s]
      [INFO] ------------------------------------------------------------------------
      [INFO] BUILD SUCCESS
      [INFO] ------------------------------------------------------------------------
      [INFO] Total time:  16.824 s
      [INFO] Finished at: 2026-12-30T06:19:32Z
      [INFO] ------------------------------------------------------------------------
    files:
      /testbed/numbers/target/surefire-reports/TEST-lib.NumbersTest.xml: |-
        <?xml version="1.0" encoding="UTF-8"?>
        <testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report.xsd" version="3.0.2" name="lib.NumbersTest" time="1.869" tests="0" errors="0" skipped="0" failures="0">
          <properties>
            <property name="java.specification.version" value="17"/>
            <property name="formatter.skip" value="true"/>
            <property name="sun.jnu.encoding" value="UTF-8"/>
            <property name="java.class.path" value="/testbed/numbers/target/test-classes:/testbed/numbers/target/classes:/testbed/words/target/classes:/root/.m2/repository/org/junit/jupiter/junit-jupiter/5.10.1/junit-jupiter-5.10.1.jar:/root/.m2/repository/org/junit/jupiter/junit-jupiter-api/5.10.1/junit-jupiter-api-5.10.1.jar:/root/.m2/repository/org/opentest4j/opentest4j/1.3.0/opentest4j-1.3.0.jar:/root/.m2/repository/org/junit/platform/junit-platform-commons/1.10.1/junit-platform-commons-1.10.1.jar:/root/.m2/repository/org/apiguardian/apiguardian-api/1.1.2/apiguardian-api-1.1.2.jar:/root/.m2/repository/org/junit/jupiter/junit-jupiter-params/5.10.1/junit-jupiter-params-5.10.1.jar:/root/.m2/repository/org/junit/jupiter/junit-jupiter-engine/5.10.1/junit-jupiter-engine-5.10.1.jar:/root/.m2/repository/org/junit/platform/junit-platform-engine/1.10.1/junit-platform-engine-1.10.1.jar:"/>
            <property name="java.vm.vendor" value="Oracle Corporation"/>
            <property name="sun.arch.data.model" value="64"/>
            <property name="maven.javadoc.skip" value="true"/>
            <property name="spotless.check.skip" value="true"/>
            <property name="maven.gitcommitid.skip" value="true"/>
            <property name="java.vendor.url" value="https://openjdk.java.net/"/>
            <property name="os.name" value="Linux"/>
            <property name="java.vm.specification.version" value="17"/>
            <property name="rat.skip" value="true"/>
            <property name="sun.java.launcher" value="SUN_STANDARD"/>
            <property name="sun.boot.library.path" value="/opt/toolchain/lib/jvm/lib"/>
            <property name="sun.java.command" value="/testbed/numbers/target/surefire/surefirebooter-20261230061925637_3.jar /testbed/numbers/target/surefire 2026-12-30T06-19-21_817-jvmRun1 surefire-20261230061925637_1tmp surefire_0-20261230061925637_2tmp"/>
            <property name="spotless.apply.skip" value="true"/>
            <property name="jdk.debug" value="release"/>
            <property name="surefire.test.class.path" value="/testbed/numbers/target/test-classes:/testbed/numbers/target/classes:/testbed/words/target/classes:/root/.m2/repository/org/junit/jupiter/junit-jupiter/5.10.1/junit-jupiter-5.10.1.jar:/root/.m2/repository/org/junit/jupiter/junit-jupiter-api/5.10.1/junit-jupiter-api-5.10.1.jar:/root/.m2/repository/org/opentest4j/opentest4j/1.3.0/opentest4j-1.3.0.jar:/root/.m2/repository/org/junit/platform/junit-platform-commons/1.10.1/junit-platform-commons-1.10.1.jar:/root/.m2/repository/org/apiguardian/apiguardian-api/1.1.2/apiguardian-api-1.1.2.jar:/root/.m2/repository/org/junit/jupiter/junit-jupiter-params/5.10.1/junit-jupiter-params-5.10.1.jar:/root/.m2/repository/org/junit/jupiter/junit-jupiter-engine/5.10.1/junit-jupiter-engine-5.10.1.jar:/root/.m2/repository/org/junit/platform/junit-platform-engine/1.10.1/junit-platform-engine-1.10.1.jar:"/>
            <property name="sun.cpu.endian" value="little"/>
            <property name="user.home" value="/root"/>
            <property name="user.language" value="en"/>
            <property name="java.specification.vendor" value="Oracle Corporation"/>
            <property name="java.version.date" value="2026-01-20"/>
            <property name="java.home" value="/opt/toolchain/lib/jvm"/>
            <property name="surefire.skipAfterFailureCount" value="0"/>
            <property name="jacoco.skip" value="true"/>
            <property name="fmt.skip" value="true"/>
            <property name="file.separator" value="/"/>
            <property name="basedir" value="/testbed/numbers"/>
            <property name="java.vm.compressedOopsMode" value="32-bit"/>
            <property name="line.separator" value="&#10;"/>
            <property name="checkstyle.skip" value="true"/>
            <property name="java.specification.name" value="Java Platform API Specification"/>
            <property name="java.vm.specification.vendor" value="Oracle Corporation"/>
            <property name="surefire.real.class.path" value="/testbed/numbers/target/surefire/surefirebooter-20261230061925637_3.jar"/>
            <property name="sun.management.compiler" value="HotSpot 64-Bit Tiered Compilers"/>
            <property name="java.runtime.version" value="17.0.18-internal+0-adhoc.rattler.src"/>
            <property name="user.name" value="root"/>
            <property name="path.separator" value=":"/>
            <property name="os.version" value="KERNEL"/>
            <property name="java.runtime.name" value="OpenJDK Runtime Environment"/>
            <property name="file.encoding" value="UTF-8"/>
            <property name="surefire.failIfNoSpecifiedTests" value="false"/>
            <property name="java.vm.name" value="OpenJDK 64-Bit Server VM"/>
            <property name="localRepository" value="/root/.m2/repository"/>
            <property name="java.vendor.url.bug" value="https://bugreport.java.com/bugreport/"/>
            <property name="java.io.tmpdir" value="/tmp"/>
            <property name="java.version" value="17.0.18-internal"/>
            <property name="user.dir" value="/testbed/numbers"/>
            <property name="maven.buildNumber.skip" value="true"/>
            <property name="os.arch" value="amd64"/>
            <property name="license.skip" value="true"/>
            <property name="java.vm.specification.name" value="Java Virtual Machine Specification"/>
            <property name="animal.sniffer.skip" value="true"/>
            <property name="pmd.skip" value="true"/>
            <property name="failIfNoTests" value="false"/>
            <property name="native.encoding" value="UTF-8"/>
            <property name="spotbugs.skip" value="true"/>
            <property name="java.library.path" value="/usr/java/packages/lib:/usr/lib64:/lib64:/lib:/usr/lib"/>
            <property name="java.vm.info" value="mixed mode, sharing"/>
            <property name="java.vendor" value="N/A"/>
            <property name="java.vm.version" value="17.0.18-internal+0-adhoc.rattler.src"/>
            <property name="java.specification.maintenance.version" value="1"/>
            <property name="impsort.skip" value="true"/>
            <property name="japicmp.skip" value="true"/>
            <property name="sun.io.unicode.encoding" value="UnicodeLittle"/>
            <property name="enforcer.skip" value="true"/>
            <property name="java.class.version" value="61.0"/>
            <property name="maven.test.failure.ignore" value="true"/>
          </properties>
          <testcase name="passes" classname="lib.NumbersTest" time="0.618"/>
          <testcase name="fails" classname="lib.NumbersTest" time="0.052">
            <failure type="lib.NumbersTest$Wrong"><![CDATA[lib.NumbersTest$Wrong
        ]]></failure>
          </testcase>
          <testcase name="twice(int)[1]" classname="lib.NumbersTest" time="0.218"/>
          <testcase name="twice(int)[2]" classname="lib.NumbersTest" time="0.021">
            <failure type="lib.NumbersTest$Wrong"><![CDATA[lib.NumbersTest$Wrong
        ]]></failure>
          </testcase>
          <testcase name="isSkipped" classname="lib.NumbersTest" time="0.0">
            <skipped message="void lib.NumbersTest.isSkipped() is @Disabled"/>
          </testcase>
          <testcase name="passesToo" classname="lib.NumbersTest$Inner" time="0.078"/>
        </testsuite>
