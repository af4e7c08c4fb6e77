import { doubling, each, type Example } from '../shared/example.ts';

const usual = doubling({
  language: 'julia',
  files: {
    'Project.toml': `name = "Numbers"
uuid = "0f3c5c1e-6d0b-4f7a-9a53-2f5d3f0b7c11"
[extras]
Test = "8dfed614-e22c-5e08-85e1-65c5234f0b40"
[targets]
test = ["Test"]
`,
    'test/runtests.jl':
      'using Test, Numbers\n@testset verbose = true "Numbers" begin\n  include("twice.jl")\n  @testset "later" begin\n    @test_skip false\n  end\nend\n',
  },
  source: { path: 'src/Numbers.jl', text: (body) => `module Numbers\ntwice(n) = ${body}\nend\n` },
  tests: {
    path: 'test/twice.jl',
    text: (numbers) =>
      each(numbers, (n) => `@testset "of \\"${n}\\" ✓" begin\n  @test Numbers.twice(${n}) == ${2 * n}\nend\n`),
  },
  id: (n) => `of "${n}" ✓`,
});

export const EXAMPLES: Record<string, Example> = {
  julia: { ...usual, passToPass: ['test/runtests.jl > Numbers', ...usual.passToPass] },
};
