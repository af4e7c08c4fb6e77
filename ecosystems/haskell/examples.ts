import { doubling, each, type Example } from '../shared/example.ts';

const source = (body: string) => `module Numbers where\ntwice :: Int -> Int\ntwice n = ${body}\n`;

export const EXAMPLES: Record<string, Example> = {
  hspec: doubling({
    language: 'haskell',
    files: {
      'package.yaml': `name: numbers
dependencies: base
library: { source-dirs: src }
tests:
  spec: { main: Spec.hs, source-dirs: test, dependencies: [numbers, hspec >= 2.8] }
`,
      'test/Spec.hs': '{-# OPTIONS_GHC -F -pgmF hspec-discover #-}\n',
    },
    source: { path: 'src/Numbers.hs', text: source },
    tests: {
      path: 'test/NumbersSpec.hs',
      text: (numbers) => `module NumbersSpec where
import Numbers
import Test.Hspec
spec :: Spec
spec = describe "twice" $ do
  it "of words" pending
${each(numbers, (n) => `  it "of ${n}" $ twice ${n} \`shouldBe\` ${2 * n}`)}
`,
    },
    unit: 'test/Spec.hs',
    id: (n) => `Numbers > twice > of ${n}`,
  }),
  tasty: doubling({
    language: 'haskell',
    files: {
      'numbers.cabal': `cabal-version: 2.2
name: numbers
version: 1.0

common shared
  build-depends: base >=4 && <5
  default-language: Haskell2010

library
  import: shared
  hs-source-dirs: src
  exposed-modules: Numbers

test-suite unit
  import: shared
  type: exitcode-stdio-1.0
  hs-source-dirs: test
  main-is: Main.hs
  build-depends:
      numbers
    , tasty >=1.2
    , tasty-hunit
`,
    },
    source: { path: 'src/Numbers.hs', text: source },
    tests: {
      path: 'test/Main.hs',
      text: (numbers) => `import Numbers
import Test.Tasty
import Test.Tasty.HUnit
main :: IO ()
main = defaultMain $ testGroup "twice" [${each(numbers, (n) => `testCase "of: ${n}" $ twice ${n} @?= ${2 * n}`, ', ')}]
`,
    },
    id: (n) => `twice > of: ${n}`,
  }),
};
