import { doubling, each, type Example } from '../shared/example.ts';

const project = (items: string) => `<Project Sdk="Microsoft.NET.Sdk">
  <PropertyGroup><TargetFramework>net8.0</TargetFramework></PropertyGroup>
  <ItemGroup>${items}</ItemGroup>
</Project>
`;

export const EXAMPLES: Record<string, Example> = {
  dotnet: doubling({
    language: 'f#',
    untriedFor: 'NuGet',
    files: {
      'global.json': '{ "sdk": { "version": "8.0.101" } }\n',
      'src/Numbers.fsproj': project('<Compile Include="Numbers.fs" />'),
      'tests/Tests.fsproj': project(`<Compile Include="Tests.fs" />
    <ProjectReference Include="../src/Numbers.fsproj" />
    <PackageReference Include="Microsoft.NET.Test.Sdk" Version="17.8.0" />
    <PackageReference Include="xunit" Version="2.6.2" />
    <PackageReference Include="xunit.runner.visualstudio" Version="2.5.4" />`),
    },
    source: { path: 'src/Numbers.fs', text: (body) => `module Numbers\n\nlet twice n = ${body}\n` },
    tests: {
      path: 'tests/Tests.fs',
      text: (numbers) => `module Tests

open Xunit
${each(numbers, (n) => `\n[<Fact>]\nlet \`\`of ${n}\`\` () = Assert.Equal(${2 * n}, Numbers.twice ${n})`)}
`,
    },
    unit: 'tests/Tests.fsproj',
    id: (n) => `Tests > of ${n}`,
  }),
};
