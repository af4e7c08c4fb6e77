# Writes Taskmill's events (core/grading/events.ts). It loads no library, as the project may be that library.
module TaskmillEvents
  REPORT = File.open(ENV.fetch('TASKMILL_REPORT'), 'a').tap { |file| file.sync = true }
  # The list is emptied, as code under test may read its own arguments from it.
  FILES = ARGV.slice!(0..-1)
  # Otherwise the output would be lost if the process is killed.
  $stdout.sync = true

  class << self
    # Runs the block with `file` as the current file.
    def running(file)
      emit(type: 'start', file: file)
      yield
      emit(type: 'finish', file: file)
    end

    def test(file, titles, status)
      # An object's default description has its address, which differs in each run.
      stable = titles.map { |title| as_utf8(title).gsub(/0x\h{8,}/, '0x') }
      emit(type: 'test', file: file, titles: stable, status: status)
    end

    def problem(file, status)
      emit(type: 'problem', file: file, status: status)
    end

    def finish
      emit(type: 'end')
    end

    # Whether the block ran without an error. A syntax error or `abort` in one file must not hide the other files.
    def succeeds?
      yield
      true
    rescue Exception => error
      STDOUT.puts "#{error.class}: #{error.message}", *(error.backtrace || []).first(10)
      false
    end

    # The text of the block that starts at this line. It is the title of a test that has none.
    def source_at(path, line)
      first, *rest = File.readlines(path).drop(line - 1).map { |text| as_utf8(text) }
      indent = first[/\A */].length
      body = rest.take_while { |text| text.strip.empty? || text[/\A */].length > indent }
      [first, *body].join(' ').split.join(' ')
    rescue StandardError
      ''
    end

    private

    def as_utf8(text)
      text.to_s.dup.force_encoding('UTF-8').scrub
    end

    def emit(event)
      REPORT.write("{#{event.map { |key, value| "\"#{key}\":#{json(value)}" }.join(',')}}\n")
    end

    def json(value)
      return "[#{value.map { |each| json(each) }.join(',')}]" if value.is_a?(Array)

      "\"#{as_utf8(value).gsub(/["\\\x00-\x1f]/) { |character| format('\\u%04x', character.ord) }}\""
    end
  end
end
