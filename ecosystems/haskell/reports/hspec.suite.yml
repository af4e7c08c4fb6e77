runsIn: { example: hspec }
version: ghc-pkg latest hspec
files:
  test/NumbersSpec.hs: |
    module NumbersSpec where

    import Test.Hspec

    spec :: Spec
    spec = do
      it "passes" $ 2 + 2 `shouldBe` 4
      it "fails" $ 2 + 2 `shouldBe` 5
      it "is skipped" $ pendingWith "a note [v]"
      describe "twice" $ do
        it "of 2" $ 2 + 2 `shouldBe` 2 * 2
        it "of 3 [x]" $ 3 + 2 `shouldBe` 3 * 2
expected:
  test/Spec.hs: clean
  test/Spec.hs > Numbers > passes: pass
  test/Spec.hs > Numbers > fails: fail
  test/Spec.hs > Numbers > is skipped: skip
  test/Spec.hs > Numbers > twice > of 2: pass
  test/Spec.hs > Numbers > twice > of 3 [x]: fail
