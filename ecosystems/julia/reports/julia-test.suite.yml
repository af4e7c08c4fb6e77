runsIn: { example: julia }
version: julia --version
files:
  test/runtests.jl: |
    using Test

    @testset "passes" begin @test 2 + 2 == 4 end
    @testset "fails" begin @test 2 + 2 == 5 end
    @testset "is skipped" begin @test_skip false end
    include("twice.jl")
  test/twice.jl: |
    @testset "twice" begin
      @testset "of $n" for n in [2, 3]
        @test n + 2 == n * 2
      end
    end
expected:
  test/runtests.jl: clean
  test/runtests.jl > passes: pass
  test/runtests.jl > fails: fail
  test/runtests.jl > is skipped: skip
  test/twice.jl: clean
  # A test set stands only for its own assertions, and not for those of the sets inside it.
  test/twice.jl > twice: pass
  test/twice.jl > twice > of 2: pass
  test/twice.jl > twice > of 3: fail
