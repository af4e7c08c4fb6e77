# Needs .NET 8 on PATH, such as conda-forge's dotnet-sdk and dotnet-runtime. The TRX logger is the SDK's own. xUnit and
# NUnit come only from NuGet, so a small adapter of ours hands it the results, and their names are not shown here.
runsIn:
  build:
    - run: DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 dotnet restore
  command:
    runner: dotnet-test
    argv: [dotnet, test, ./Tests.csproj, --no-restore]
    targets: [Tests.csproj, .]
    env: { DOTNET_CLI_TELEMETRY_OPTOUT: '1', DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1' }
version: echo .NET SDK $(DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 dotnet --version)
files:
  nuget.config: <configuration><packageSources><clear /></packageSources></configuration>
  Tests.csproj: |
    <Project Sdk="Microsoft.NET.Sdk">
      <PropertyGroup>
        <TargetFramework>net8.0</TargetFramework>
        <AssemblyName>Numbers.TestAdapter</AssemblyName>
        <IsTestProject>true</IsTestProject>
        <GenerateRuntimeConfigurationFiles>true</GenerateRuntimeConfigurationFiles>
      </PropertyGroup>
      <ItemGroup>
        <!-- The SDK's test host needs these beside the tests. -->
        <Reference Include="$(MSBuildExtensionsPath)*TestPlatform*.dll;$(MSBuildExtensionsPath)Newtonsoft.Json.dll" />
        <Reference Include="$(MSBuildExtensionsPath)testhost.dll" />
      </ItemGroup>
    </Project>
  Adapter.cs: |
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Microsoft.VisualStudio.TestPlatform.ObjectModel;
    using Microsoft.VisualStudio.TestPlatform.ObjectModel.Adapter;
    using Microsoft.VisualStudio.TestPlatform.ObjectModel.Logging;

    [FileExtension(".dll"), DefaultExecutorUri(Id), ExtensionUri(Id)]
    public class Adapter : ITestDiscoverer, ITestExecutor {
      const string Id = "executor://numbers";

      public void RunTests(IEnumerable<string> sources, IRunContext context, IFrameworkHandle handle) {
        void Report(string name, TestOutcome outcome) =>
          handle.RecordResult(new TestResult(new TestCase("Lib.Tests." + name, new Uri(Id), sources.First())) { Outcome = outcome });
        Report("Passes", TestOutcome.Passed);
        Report("Fails", TestOutcome.Failed);
        Report("IsSkipped", TestOutcome.Skipped);
        Report("Twice(\"2\")", TestOutcome.Passed);
      }

      public void RunTests(IEnumerable<TestCase> tests, IRunContext context, IFrameworkHandle handle) {}
      public void DiscoverTests(IEnumerable<string> sources, IDiscoveryContext context, IMessageLogger log, ITestCaseDiscoverySink sink) {}
      public void Cancel() {}
    }
expected:
  Tests.csproj: clean
  Tests.csproj > Lib.Tests > Passes: pass
  Tests.csproj > Lib.Tests > Fails: fail
  Tests.csproj > Lib.Tests > IsSkipped: skip
  Tests.csproj > Lib.Tests > Twice("2"): pass
