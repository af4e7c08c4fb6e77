version: Apache Ant(TM) version 1.10.16 compiled on April 1 2026
command:
  runner: ant
  argv:
    - ant
    - -noinput
    - -lib
    - /usr/share/java/ivy.jar
    - -f
    - /opt/ant/taskmill.xml
    - taskmill-test
  targets:
    - test
  cwd: .
  env: {}
calls:
  - argv:
      - bash
      - -c
      - exec "$@" 2>&1
      - "-"
      - ant
      - -Dtaskmill.tests=lib/NumbersTest.java
      - -noinput
      - -lib
      - /usr/share/java/ivy.jar
      - -f
      - /opt/ant/taskmill.xml
      - taskmill-test
    code: 0
    stdout: |
      Buildfile: /opt/ant/taskmill.xml

      compile:
      [ivy:retrieve] :: Apache Ivy non official version -  :: https://ant.apache.org/ivy/ ::
      [ivy:retrieve] :: loading settings :: url = jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings/ivysettings.xml
      [ivy:retrieve] :: resolving dependencies :: example#numbers;working@HOST
      [ivy:retrieve] 	confs: [default]
      [ivy:retrieve] 	found junit#junit;4.12 in public
      [ivy:retrieve] 	found org.hamcrest#hamcrest-core;1.3 in public
      [ivy:retrieve] :: resolution report :: resolve 1430ms :: artifacts dl 23ms
      	---------------------------------------------------------------------
      	|                  |            modules            ||   artifacts   |
      	|       conf       | number| search|dwnlded|evicted|| number|dwnlded|
      	---------------------------------------------------------------------
      	|      default     |   2   |   0   |   0   |   0   ||   2   |   0   |
      	---------------------------------------------------------------------
      [ivy:retrieve] :: retrieving :: example#numbers
      [ivy:retrieve] 	confs: [default]
      [ivy:retrieve] 	0 artifacts copied, 2 already retrieved (0kB/42ms)
          [javac] /testbed/build.xml:6: warning: 'includeantruntime' was not set, defaulting to build.sysclasspath=last; set to false for repeatable builds
          [javac] Compiling 1 source file to /testbed/build/classes
          [javac] warning: [options] bootstrap class path not set in conjunction with -source 1.5
          [javac] warning: [options] source value 1.5 is obsolete and will be removed in a future release
          [javac] warning: [options] target value 1.5 is obsolete and will be removed in a future release
          [javac] warning: [options] To suppress warnings about obsolete options, use -Xlint:-options.
          [javac] 4 warnings

      taskmill-compile:
          [mkdir] Created dir: /tmp/taskmill-classes
          [javac] Compiling 1 source file to /tmp/taskmill-classes

      taskmill-test:
          [mkdir] Created dir: /testbed/taskmill-reports
          [junit] Running lib.NumbersTest
          [junit] Tests run: 3, Failures: 1, Errors: 0, Skipped: 1, Time elapsed: 2.428 sec
          [junit] Test lib.NumbersTest FAILED

      BUILD SUCCESSFUL
      Total time: 41 seconds
    files:
      /testbed/taskmill-reports/TEST-lib.NumbersTest.xml: |
        <?xml version="1.0" encoding="UTF-8" ?>
        <testsuite errors="0" failures="1" hostname="HOST" name="lib.NumbersTest" skipped="1" tests="3" time="2.428" timestamp="2026-12-30T09:32:04">
          <properties>
            <property name="file.encoding.pkg" value="sun.io" />
            <property name="ivy.retrieve.pattern.ivy.instance" value="/testbed/lib/[artifact]-[revision](-[classifier]).[ext]" />
            <property name="java.vendor.url.ivy.instance" value="http://www.azul.com/" />
            <property name="ivy.local.default.ivy.pattern.ivy.instance" value="[organisation]/[module]/[revision]/[type]s/[artifact].[ext]" />
            <property name="ivy.project.dir.ivy.instance" value="/testbed" />
            <property name="ivy.resolve.default.type.filter" value="*" />
            <property name="java.home" value="/opt/toolchain/jre" />
            <property name="ivy.configurations.ivy.instance" value="*" />
            <property name="ivy.basedir.ivy.instance" value="/testbed" />
            <property name="ivy.dep.file.ivy.instance" value="ivy.xml" />
            <property name="java.endorsed.dirs" value="/opt/toolchain/jre/lib/endorsed" />
            <property name="java.class.path.ivy.instance" value="/opt/toolchain/lib/ant-launcher.jar:/usr/share/java/ivy.jar:/opt/toolchain/lib/ant-apache-regexp.jar:/opt/toolchain/lib/dt.jar:/opt/toolchain/lib/ant-apache-bcel.jar:/opt/toolchain/lib/ant-jdepend.jar:/opt/toolchain/lib/ant-junit4.jar:/opt/toolchain/lib/ant-jakartamail.jar:/opt/toolchain/lib/sa-jdi.jar:/opt/toolchain/lib/ant-launcher.jar:/opt/toolchain/lib/ant-netrexx.jar:/opt/toolchain/lib/ant-apache-resolver.jar:/opt/toolchain/lib/jconsole.jar:/opt/toolchain/lib/ant-junit.jar:/opt/toolchain/lib/ant-xz.jar:/opt/toolchain/lib/ant-testutil.jar:/opt/toolchain/lib/ant-javamail.jar:/opt/toolchain/lib/ant-jsch.jar:/opt/toolchain/lib/ant-jmf.jar:/opt/toolchain/lib/ant-antlr.jar:/opt/toolchain/lib/ant-swing.jar:/opt/toolchain/lib/ant-commons-net.jar:/opt/toolchain/lib/ant-commons-logging.jar:/opt/toolchain/lib/ant-imageio.jar:/opt/toolchain/lib/ant.jar:/opt/toolchain/lib/ant-apache-xalan2.jar:/opt/toolchain/lib/ant-apache-oro.jar:/opt/toolchain/lib/ant-jai.jar:/opt/toolchain/lib/ant-apache-log4j.jar:/opt/toolchain/lib/ant-junitlauncher.jar:/opt/toolchain/lib/tools.jar:/opt/toolchain/lib/ant-apache-bsf.jar:/opt/toolchain/lib/tools.jar" />
            <property name="ivy.home" value="/root/.ivy2" />
            <property name="java.specification.maintenance.version.ivy.instance" value="6" />
            <property name="java.vm.specification.vendor.ivy.instance" value="Oracle Corporation" />
            <property name="sun.os.patch.level" value="unknown" />
            <property name="ivy.dep.file" value="ivy.xml" />
            <property name="java.vendor.url" value="http://www.azul.com/" />
            <property name="ivy.local.default.artifact.pattern.ivy.instance" value="[organisation]/[module]/[revision]/[type]s/[artifact].[ext]" />
            <property name="ivy.lib.dir.ivy.instance" value="/testbed/lib" />
            <property name="java.version" value="1.8.0_472" />
            <property name="ivy.conf.dir.ivy.instance" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings" />
            <property name="sun.boot.library.path.ivy.instance" value="/opt/toolchain/jre/lib/amd64" />
            <property name="classes" value="build/classes" />
            <property name="ivy.report.output.pattern.ivy.instance" value="[organisation]-[module]-[conf].[ext]" />
            <property name="ivy.module" value="numbers" />
            <property name="ivy.publish.src.artifacts.pattern.ivy.instance" value="/testbed/distrib/[type]s/[artifact]-[revision](-[classifier]).[ext]" />
            <property name="java.vendor.url.bug" value="http://www.azul.com/support/" />
            <property name="sun.management.compiler.ivy.instance" value="HotSpot 64-Bit Tiered Compilers" />
            <property name="ant.project.invoked-targets" value="taskmill-test" />
            <property name="ivy.local.default.artifact.pattern" value="[organisation]/[module]/[revision]/[type]s/[artifact].[ext]" />
            <property name="os.name.ivy.instance" value="Linux" />
            <property name="ivy.default.ivy.user.dir.ivy.instance" value="/root/.ivy2" />
            <property name="ivy.default.always.check.exact.revision" value="false" />
            <property name="ivy.default.settings.dir.ivy.instance" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings" />
            <property name="user.name" value="root" />
            <property name="sun.io.unicode.encoding" value="UnicodeLittle" />
            <property name="ivy.shared.default.root.ivy.instance" value="/root/.ivy2/shared" />
            <property name="sun.jnu.encoding" value="UTF-8" />
            <property name="java.runtime.name" value="OpenJDK Runtime Environment" />
            <property name="ant.home.ivy.instance" value="/opt/toolchain" />
            <property name="file.encoding.ivy.instance" value="UTF-8" />
            <property name="ivy.cache.ttl.default.ivy.instance" value="10s" />
            <property name="java.specification.vendor.ivy.instance" value="Oracle Corporation" />
            <property name="java.vendor.ivy.instance" value="Azul Systems, Inc." />
            <property name="sun.cpu.isalist.ivy.instance" value="" />
            <property name="taskmill.tests" value="lib/NumbersTest.java" />
            <property name="java.specification.name" value="Java Platform API Specification" />
            <property name="user.timezone" value="" />
            <property name="java.endorsed.dirs.ivy.instance" value="/opt/toolchain/jre/lib/endorsed" />
            <property name="path.separator" value=":" />
            <property name="java.class.version.ivy.instance" value="52.0" />
            <property name="ivy.default.conf.dir" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings" />
            <property name="file.encoding" value="UTF-8" />
            <property name="java.runtime.name.ivy.instance" value="OpenJDK Runtime Environment" />
            <property name="ivy.resolve.default.type.filter.ivy.instance" value="*" />
            <property name="ivy.targets.copied" value="false" />
            <property name="ivy.parents.count" value="0" />
            <property name="sun.java.command" value="org.apache.tools.ant.taskdefs.optional.junit.JUnitTestRunner lib.NumbersTest skipNonTests=true filtertrace=true haltOnError=false haltOnFailure=false formatter=org.apache.tools.ant.taskdefs.optional.junit.SummaryJUnitResultFormatter showoutput=false outputtoformatters=true logfailedtests=true threadid=0 logtestlistenerevents=false formatter=org.apache.tools.ant.taskdefs.optional.junit.XMLJUnitResultFormatter,/testbed/taskmill-reports/TEST-lib.NumbersTest.xml crashfile=/testbed/junitvmwatcher3280125198104837717.properties propsfile=/testbed/junit5724779332003313278.properties" />
            <property name="ivy.shared.default.artifact.pattern" value="[organisation]/[module]/[revision]/[type]s/[artifact].[ext]" />
            <property name="ant.file" value="/opt/ant/taskmill.xml" />
            <property name="ivy.distrib.dir.ivy.instance" value="/testbed/distrib" />
            <property name="ivy.checksums.ivy.instance" value="sha1,md5" />
            <property name="sun.arch.data.model.ivy.instance" value="64" />
            <property name="ivy.build.artifacts.dir.ivy.instance" value="/testbed/build/artifacts" />
            <property name="ivy.settings.file" value="ivysettings.xml" />
            <property name="java.io.tmpdir" value="/tmp" />
            <property name="ivy.buildlist.ivyfilepath.ivy.instance" value="ivy.xml" />
            <property name="ivy.cache.ttl.default" value="10s" />
            <property name="user.language" value="en" />
            <property name="user.dir.ivy.instance" value="/testbed" />
            <property name="ivy.home.ivy.instance" value="/root/.ivy2" />
            <property name="line.separator" value="&#xa;" />
            <property name="java.specification.version.ivy.instance" value="1.8" />
            <property name="ant.file.type" value="file" />
            <property name="ivy.build.artifacts.dir" value="/testbed/build/artifacts" />
            <property name="ivy.settings.dir.url" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings" />
            <property name="sun.io.unicode.encoding.ivy.instance" value="UnicodeLittle" />
            <property name="ivy.status" value="integration" />
            <property name="java.vm.info" value="mixed mode" />
            <property name="ivy.lib.dir" value="/testbed/lib" />
            <property name="java.vm.specification.name" value="Java Virtual Machine Specification" />
            <property name="ivy.default.conf.dir.ivy.instance" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings" />
            <property name="java.vm.version.ivy.instance" value="25.472-b08" />
            <property name="jdk.vendor.version" value="Zulu 8.90.0.19-CA-linux64" />
            <property name="user.name.ivy.instance" value="root" />
            <property name="ivy.cache.dir" value="/root/.ivy2/cache" />
            <property name="java.awt.printerjob" value="sun.print.PSPrinterJob" />
            <property name="java.io.tmpdir.ivy.instance" value="/tmp" />
            <property name="ant.version" value="Apache Ant(TM) version 1.10.16 compiled on April 1 2026" />
            <property name="java.home.ivy.instance" value="/opt/toolchain/jre" />
            <property name="java.vm.vendor.ivy.instance" value="Azul Systems, Inc." />
            <property name="ivy.default.settings.dir" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings" />
            <property name="ivy.configurations" value="*" />
            <property name="ivy.settings.url" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings/ivysettings.xml" />
            <property name="os.name" value="Linux" />
            <property name="java.specification.vendor" value="Oracle Corporation" />
            <property name="sun.jnu.encoding.ivy.instance" value="UTF-8" />
            <property name="ivy.deliver.ivy.pattern.ivy.instance" value="/testbed/distrib/[type]s/[artifact]-[revision](-[classifier]).[ext]" />
            <property name="ivy.checksums" value="sha1,md5" />
            <property name="java.vm.name" value="OpenJDK 64-Bit Server VM" />
            <property name="ivy.log.modules.in.use" value="false" />
            <property name="java.runtime.version.ivy.instance" value="1.8.0_472-b08" />
            <property name="ivy.report.output.pattern" value="[organisation]-[module]-[conf].[ext]" />
            <property name="ivy.version" value="non official version" />
            <property name="java.library.path" value="/usr/java/packages/lib/amd64:/usr/lib64:/lib64:/lib:/usr/lib" />
            <property name="ivy.conf.url" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings/ivysettings.xml" />
            <property name="java.vm.name.ivy.instance" value="OpenJDK 64-Bit Server VM" />
            <property name="os.version.ivy.instance" value="KERNEL" />
            <property name="line.separator.ivy.instance" value="&#xa;" />
            <property name="ant.java.version" value="1.8" />
            <property name="sun.cpu.endian.ivy.instance" value="little" />
            <property name="java.vm.specification.name.ivy.instance" value="Java Virtual Machine Specification" />
            <property name="basedir" value="/testbed" />
            <property name="java.class.version" value="52.0" />
            <property name="ivy.settings.url.ivy.instance" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings/ivysettings.xml" />
            <property name="path.separator.ivy.instance" value=":" />
            <property name="sun.boot.class.path.ivy.instance" value="/opt/toolchain/jre/lib/resources.jar:/opt/toolchain/jre/lib/rt.jar:/opt/toolchain/jre/lib/sunrsasign.jar:/opt/toolchain/jre/lib/jsse.jar:/opt/toolchain/jre/lib/jce.jar:/opt/toolchain/jre/lib/charsets.jar:/opt/toolchain/jre/lib/jfr.jar:/opt/toolchain/jre/lib/cat.jar:/opt/toolchain/jre/classes" />
            <property name="ant.home" value="/opt/toolchain" />
            <property name="jdk.vendor.version.ivy.instance" value="Zulu 8.90.0.19-CA-linux64" />
            <property name="ivy.resolved.configurations" value="default" />
            <property name="ivy.deliver.ivy.pattern" value="/testbed/distrib/[type]s/[artifact]-[revision](-[classifier]).[ext]" />
            <property name="sun.boot.library.path" value="/opt/toolchain/jre/lib/amd64" />
            <property name="ivy.default.always.check.exact.revision.ivy.instance" value="false" />
            <property name="java.library.path.ivy.instance" value="/usr/java/packages/lib/amd64:/usr/lib64:/lib64:/lib:/usr/lib" />
            <property name="awt.toolkit.ivy.instance" value="sun.awt.X11.XToolkit" />
            <property name="ivy.basedir" value="/testbed" />
            <property name="sun.management.compiler" value="HotSpot 64-Bit Tiered Compilers" />
            <property name="java.ext.dirs.ivy.instance" value="/opt/toolchain/jre/lib/ext:/usr/java/packages/lib/ext" />
            <property name="java.awt.graphicsenv" value="sun.awt.X11GraphicsEnvironment" />
            <property name="ivy.log.modules.in.use.ivy.instance" value="false" />
            <property name="ivy.settings.dir.url.ivy.instance" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings" />
            <property name="ant.file.numbers" value="/testbed/build.xml" />
            <property name="sun.os.patch.level.ivy.instance" value="unknown" />
            <property name="file.encoding.pkg.ivy.instance" value="sun.io" />
            <property name="ivy.resolver.default.check.modified" value="false" />
            <property name="ivy.shared.default.ivy.pattern" value="[organisation]/[module]/[revision]/[type]s/[artifact].[ext]" />
            <property name="ivy.settings.file.ivy.instance" value="ivysettings.xml" />
            <property name="ivy.nb.targets.copied" value="0" />
            <property name="ant.file.type.numbers" value="file" />
            <property name="java.vm.specification.version" value="1.8" />
            <property name="ivy.cache.dir.ivy.instance" value="/root/.ivy2/cache" />
            <property name="ivy.status.ivy.instance" value="integration" />
            <property name="awt.toolkit" value="sun.awt.X11.XToolkit" />
            <property name="sun.cpu.isalist" value="" />
            <property name="file.separator.ivy.instance" value="/" />
            <property name="ivy.deps.changed" value="false" />
            <property name="java.ext.dirs" value="/opt/toolchain/jre/lib/ext:/usr/java/packages/lib/ext" />
            <property name="ivy.local.default.root.ivy.instance" value="/root/.ivy2/local" />
            <property name="os.version" value="KERNEL" />
            <property name="user.home" value="/root" />
            <property name="sun.java.launcher.ivy.instance" value="SUN_STANDARD" />
            <property name="java.vm.vendor" value="Azul Systems, Inc." />
            <property name="ivy.local.default.root" value="/root/.ivy2/local" />
            <property name="ivy.organisation" value="example" />
            <property name="user.dir" value="/testbed" />
            <property name="ant.library.dir.ivy.instance" value="/opt/toolchain/lib" />
            <property name="ivy.local.default.ivy.pattern" value="[organisation]/[module]/[revision]/[type]s/[artifact].[ext]" />
            <property name="ivy.shared.default.ivy.pattern.ivy.instance" value="[organisation]/[module]/[revision]/[type]s/[artifact].[ext]" />
            <property name="java.vm.info.ivy.instance" value="mixed mode" />
            <property name="ivy.publish.src.artifacts.pattern" value="/testbed/distrib/[type]s/[artifact]-[revision](-[classifier]).[ext]" />
            <property name="sun.java.command.ivy.instance" value="org.apache.tools.ant.launch.Launcher -cp  -Dtaskmill.tests=lib/NumbersTest.java -noinput -lib /usr/share/java/ivy.jar -f /opt/ant/taskmill.xml taskmill-test" />
            <property name="ivy.distrib.dir" value="/testbed/distrib" />
            <property name="sun.cpu.endian" value="little" />
            <property name="ivy.revision" value="working@HOST" />
            <property name="user.timezone.ivy.instance" value="Etc/UTC" />
            <property name="java.vm.version" value="25.472-b08" />
            <property name="java.class.path" value="/tmp/taskmill-classes:/testbed/build/classes:/testbed/test:/testbed/lib/hamcrest-core-1.3.jar:/testbed/lib/junit-4.12.jar:/root/.ivy2/cache/junit/junit/jars/junit-4.12.jar:/root/.ivy2/cache/org.hamcrest/hamcrest-core/jars/hamcrest-core-1.3.jar:/usr/share/java/hamcrest.jar:/usr/share/java/junit4.jar:/opt/toolchain/lib/ant-launcher.jar:/opt/toolchain/lib/ant.jar:/opt/toolchain/lib/ant-junit.jar:/opt/toolchain/lib/ant-junit4.jar" />
            <property name="ivy.default.ivy.user.dir" value="/root/.ivy2" />
            <property name="user.home.ivy.instance" value="/root" />
            <property name="basedir.ivy.instance" value="/testbed" />
            <property name="ant.library.dir" value="/opt/toolchain/lib" />
            <property name="os.arch" value="amd64" />
            <property name="java.awt.graphicsenv.ivy.instance" value="sun.awt.X11GraphicsEnvironment" />
            <property name="java.vendor.url.bug.ivy.instance" value="http://www.azul.com/support/" />
            <property name="java.vm.specification.version.ivy.instance" value="1.8" />
            <property name="sun.java.launcher" value="SUN_STANDARD" />
            <property name="java.specification.maintenance.version" value="6" />
            <property name="java.awt.printerjob.ivy.instance" value="sun.print.PSPrinterJob" />
            <property name="ivy.settings.dir.ivy.instance" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings" />
            <property name="ivy.resolver.default.check.modified.ivy.instance" value="false" />
            <property name="ant.core.lib" value="/opt/toolchain/lib/ant.jar" />
            <property name="ivy.settings.dir" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings" />
            <property name="java.vm.specification.vendor" value="Oracle Corporation" />
            <property name="file.separator" value="/" />
            <property name="user.language.ivy.instance" value="en" />
            <property name="ivy.shared.default.artifact.pattern.ivy.instance" value="[organisation]/[module]/[revision]/[type]s/[artifact].[ext]" />
            <property name="ivy.conf.url.ivy.instance" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings/ivysettings.xml" />
            <property name="java.runtime.version" value="1.8.0_472-b08" />
            <property name="java.specification.name.ivy.instance" value="Java Platform API Specification" />
            <property name="sun.boot.class.path" value="/opt/toolchain/jre/lib/resources.jar:/opt/toolchain/jre/lib/rt.jar:/opt/toolchain/jre/lib/sunrsasign.jar:/opt/toolchain/jre/lib/jsse.jar:/opt/toolchain/jre/lib/jce.jar:/opt/toolchain/jre/lib/charsets.jar:/opt/toolchain/jre/lib/jfr.jar:/opt/toolchain/jre/lib/cat.jar:/opt/toolchain/jre/classes" />
            <property name="ivy.conf.dir" value="jar:file:/usr/share/java/ivy.jar!/org/apache/ivy/core/settings" />
            <property name="ivy.retrieve.pattern" value="/testbed/lib/[artifact]-[revision](-[classifier]).[ext]" />
            <property name="ivy.shared.default.root" value="/root/.ivy2/shared" />
            <property name="java.version.ivy.instance" value="1.8.0_472" />
            <property name="ivy.resolved.file" value="/testbed/ivy.xml" />
            <property name="os.arch.ivy.instance" value="amd64" />
            <property name="java.vendor" value="Azul Systems, Inc." />
            <property name="ivy.project.dir" value="/testbed" />
            <property name="java.specification.version" value="1.8" />
            <property name="sun.arch.data.model" value="64" />
            <property name="ivy.buildlist.ivyfilepath" value="ivy.xml" />
          </properties>
          <testcase classname="lib.NumbersTest" name="passes" time="0.053" />
          <testcase classname="lib.NumbersTest" name="fails" time="0.125">
            <failure type="junit.framework.AssertionFailedError">junit.framework.AssertionFailedError
        	at lib.NumbersTest.fails(NumbersTest.java:7)
        </failure>
          </testcase>
          <testcase classname="lib.NumbersTest" name="isSkipped" time="0.0">
            <skipped />
          </testcase>
          <system-out><![CDATA[]]></system-out>
          <system-err><![CDATA[]]></system-err>
        </testsuite>
