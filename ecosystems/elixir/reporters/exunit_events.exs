# An ExUnit formatter that writes Taskmill's events (core/grading/events.ts).
defmodule Taskmill.Events do
  use GenServer

  def init(_options), do: {:ok, nil}

  def handle_cast(event, state) do
    note(event)
    {:noreply, state}
  end

  defp note({:test_finished, %{state: {:excluded, _}, tags: %{test_type: :doctest}}}), do: :ok

  defp note({:test_finished, %{module: module, name: name, state: state, tags: %{file: file}}}) do
    emit(type: "test", file: file, titles: [inspect(module), to_string(name)], status: status(state))
  end

  defp note({:module_started, %{file: file}}), do: emit(type: "start", file: file)

  defp note({:module_finished, %{file: file, state: state}}) do
    if match?({:failed, _}, state), do: emit(type: "problem", file: file, status: "failed")
    emit(type: "finish", file: file)
  end

  defp note({:suite_finished, _times}), do: emit(type: "end")
  defp note(_other), do: :ok

  defp status(nil), do: "pass"
  defp status({:skipped, _reason}), do: "skip"
  defp status({:excluded, _reason}), do: "skip"
  defp status(_failed), do: "fail"

  defp emit(fields) do
    line = Enum.map_join(fields, ",", fn {key, value} -> ~s("#{key}":#{json(value)}) end)
    File.write!(System.get_env("TASKMILL_REPORT"), "{#{line}}\n", [:append])
  end

  defp json(values) when is_list(values), do: "[#{Enum.map_join(values, ",", &json/1)}]"
  defp json(text), do: ~s("#{Regex.replace(~r/[\x00-\x1f"\\]/, text, &("\\u00" <> Base.encode16(&1)))}")
end
