runsIn: { example: tasty }
version: ghc-pkg latest tasty
files:
  test/Main.hs: |
    import Control.Concurrent (threadDelay)
    import Test.Tasty
    import Test.Tasty.HUnit

    main :: IO ()
    main = defaultMain $ testGroup "all"
      [ testCase "passes" $ threadDelay 20000
      , testCase "fails" $ assertFailure "expected: OK"
      , after AllSucceed "fails" $ testCase "is skipped" $ pure ()
      , testGroup "twice" [testCase ("of: " ++ show n) $ n + 2 @?= n * 2 | n <- [2, 3]]
      ]
expected:
  test/Main.hs: clean
  test/Main.hs > all > passes: pass
  test/Main.hs > all > fails: fail
  test/Main.hs > all > is skipped: skip
  'test/Main.hs > all > twice > of: 2': pass
  'test/Main.hs > all > twice > of: 3': fail
