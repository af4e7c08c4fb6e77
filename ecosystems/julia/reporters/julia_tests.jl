# Runs the given runtests.jl, and writes Taskmill's events (core/grading/events.ts). Each test set is one test.
module Taskmill

using Test

const REPORT = open(ENV["TASKMILL_REPORT"], "a")
const MAIN_FILE = popfirst!(ARGS)

json(values::Vector) = "[" * join(json.(values), ",") * "]"
json(number::Int) = string(number)
json(text) = '"' * replace(text, r"[\x00-\x1f\"\\]" => char -> "\\u" * string(Int(char[1]); base = 16, pad = 4)) * '"'

function emit(; fields...)
    println(REPORT, "{", join(("\"$key\":$(json(value))" for (key, value) in fields), ","), "}")
    flush(REPORT)
end

function current_file()
    file = normpath(something(Base.source_path(nothing), MAIN_FILE))
    file == MAIN_FILE || emit(type = "finish", file = file)
    file
end

# A test set that names no type takes that of the one around it.
mutable struct Events <: Test.AbstractTestSet
    description::String
    file::String
    titles::Vector{String}
    failed::Bool
    skipped::Bool
    ran::Bool
end

function Events(description; options...)
    around = Test.get_testset()
    around isa Events || return Events("", MAIN_FILE, String[], false, false, false)
    file, title = current_file(), string(description)
    Events(title, file, vcat(around.file == file ? around.titles : String[], title), false, false, false)
end

failed(result) = result isa Union{Test.Fail,Test.Error} || (hasproperty(result, :results) && any(failed, result.results))

function Test.record(set::Events, result)
    result isa Union{Test.Fail,Test.Error} && println(join(set.titles, " > "), ": ", result)
    set.failed |= failed(result)
    # @test_skip and @test_broken both give this result.
    result isa Test.Broken ? (set.skipped = true) : (set.ran = true)
    isempty(set.titles) && record_outside(set, result)
    result
end

function record_outside(set, result)
    stopped = result isa Test.Error && result.test_type === :nontest_error
    stopped && return emit(type = "problem", file = MAIN_FILE, status = "failed")
    # Under one key, all are one test.
    status = failed(result) ? "fail" : set.ran ? "pass" : "skip"
    emit(type = "test", file = current_file(), titles = ["(outside test sets)"], key = 0, status = status)
end

function Test.finish(set::Events)
    status = set.failed ? "fail" : set.skipped && !set.ran ? "skip" : "pass"
    isempty(set.titles) || emit(type = "test", file = set.file, titles = set.titles, status = status)
    set
end

emit(type = "start", file = MAIN_FILE)
cd(dirname(MAIN_FILE))
@testset Events "" begin
    Base.include(Main, MAIN_FILE)
end
emit(type = "finish", file = MAIN_FILE)
emit(type = "end")

end
