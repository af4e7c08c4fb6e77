#!/usr/bin/env escript
%% Runs EUnit or Common Test on the modules that rebar3 compiled from the given files, and writes Taskmill's events
%% (core/grading/events.ts). It is the listener of the one, and the hook of the other.
-module(taskmill_tests).
-mode(compile).
-export([main/1]).
-export([start/1, init/1, handle_begin/3, handle_end/3, handle_cancel/3, terminate/2]).
-export([init/2, post_end_per_testcase/5, on_tc_fail/4, on_tc_skip/4]).

main(Files) ->
    code:add_pathsa([filename:absname(Folder) || Folder <- filelib:wildcard("_build/test/lib/*/{ebin,test}")]),
    lists:foreach(fun run/1, Files),
    emit([{type, "end"}]).

run(File) ->
    Name = filename:basename(File, ".erl"),
    Module = list_to_atom(Name),
    emit([{type, "start"}, {file, File}]),
    case {code:ensure_loaded(Module), lists:suffix("_SUITE", Name)} of
        {{error, _}, _} -> problem(File, "unloaded");
        {_, false} -> eunit:test({module, Module}, [{report, {?MODULE, [{file, File}]}}]);
        {_, true} -> run_suite(File, Module)
    end,
    emit([{type, "finish"}, {file, File}]).

run_suite(File, Module) ->
    Options = [{dir, filename:dirname(code:which(Module))}, {suite, Module}, {auto_compile, false},
               {logdir, filename:dirname(os:getenv("TASKMILL_REPORT"))}, {ct_hooks, [{?MODULE, [File]}]}],
    case ct:run_test(Options) of
        {error, Reason} -> io:format("~p~n", [Reason]), problem(File, "failed");
        _ -> ok
    end.

%% EUnit

start(Options) -> eunit_listener:start(?MODULE, Options).
init(Options) -> proplists:get_value(file, Options).
handle_begin(_, _, File) -> File.

handle_end(test, Data, File) ->
    test(File, titles(Data), case proplists:get_value(status, Data) of ok -> "pass"; _ -> "fail" end);
handle_end(group, _, File) -> File.

handle_cancel(test, Data, File) -> test(File, titles(Data), "fail");
handle_cancel(group, Data, File) ->
    %% A group is also cancelled when one of its tests is, and then no reason is given or that test is blamed.
    case proplists:get_value(reason, Data) of
        {abort, _} -> problem(File, "failed");
        _ -> File
    end.

terminate(_, _) -> ok.

%% A generated test is a fun with a name such as -sums_test_/0-fun-3-, whose number changes with the file.
titles(Data) ->
    {_, Function, _} = proplists:get_value(source, Data),
    Name = re:replace(atom_to_binary(Function), "^-(.*?)/.*", "\\1", [{return, binary}]),
    [Name | [Description || {desc, Description} <- Data, is_binary(Description)]].

%% Common Test

init(_, [File]) -> {ok, File}.

post_end_per_testcase(_, Case, Config, Result, File) ->
    Groups = [proplists:get_value(name, proplists:get_value(tc_group_properties, Config, []))],
    case proplists:get_value(tc_status, Config) of
        ok -> result(File, Groups, Case, "pass");
        _ -> ok
    end,
    {Result, File}.

on_tc_fail(_, {Case, Group}, _, File) -> result(File, [Group], Case, "fail");
on_tc_fail(_, Case, _, File) -> result(File, [], Case, "fail").

on_tc_skip(Suite, Case, {tc_auto_skip, Reason}, File) -> on_tc_fail(Suite, Case, Reason, File);
on_tc_skip(_, {Case, Group}, _, File) -> result(File, [Group], Case, "skip");
on_tc_skip(_, Case, _, File) -> result(File, [], Case, "skip").

result(File, Groups, Case, Status) ->
    case re:run(atom_to_list(Case), "^(init|end)_per_(suite|group)$") of
        nomatch -> test(File, [atom_to_binary(Title) || Title <- Groups ++ [Case], Title =/= undefined], Status);
        _ when Status =:= "fail" -> problem(File, "failed");
        _ -> File
    end.

%% Events

test(File, Titles, Status) ->
    emit([{type, "test"}, {file, File}, {titles, {list, Titles}}, {status, Status}]),
    File.

problem(File, Status) ->
    emit([{type, "problem"}, {file, File}, {status, Status}]),
    File.

emit(Fields) ->
    Line = lists:join(",", [[json(atom_to_list(Key)), ":", json(Value)] || {Key, Value} <- Fields]),
    file:write_file(os:getenv("TASKMILL_REPORT"), ["{", Line, "}\n"], [append]).

json({list, Values}) -> ["[", lists:join(",", [json(Value) || Value <- Values]), "]"];
json(Text) when is_list(Text) -> json(unicode:characters_to_binary(Text));
json(Text) -> [$", [escaped(Byte) || <<Byte>> <= Text], $"].

escaped(Byte) when Byte < 32; Byte =:= $"; Byte =:= $\\ -> io_lib:format("\\u~4.16.0b", [Byte]);
escaped(Byte) -> Byte.
