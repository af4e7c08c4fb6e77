// Listed in /etc/ld.so.preload while a project's own test command is watched, so every program runs this before its own
// code. That also reaches programs whose variables a tool such as tox has cleared. programs.ts reads the records.
#include <fcntl.h>
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int is_skipped(int argc, char **argv) {
  char *line;
  size_t size;
  FILE *text = open_memstream(&line, &size);
  for (int i = 0; i < argc; i++) fprintf(text, "%s ", argv[i]);
  fclose(text);
  regex_t pattern;
  return regcomp(&pattern, SKIPPED, REG_EXTENDED | REG_NOSUB) == 0 && regexec(&pattern, line, 0, NULL, 0) == 0;
}

__attribute__((constructor)) static void record_start(int argc, char **argv, char **env) {
  char *record;
  size_t size;
  FILE *text = open_memstream(&record, &size);
  fprintf(text, "%d%c%d%c%s%c%d%c", getpid(), 0, getppid(), 0, getcwd(NULL, 0), 0, argc, 0);
  for (int i = 0; i < argc; i++) fprintf(text, "%s%c", argv[i], 0);
  for (; *env; env++) {
    if (**env) fprintf(text, "%s%c", *env, 0);
  }
  fputc(0, text);
  fclose(text);

  // One write, so that the records of programs that start together do not mix.
  int file = open(RECORDS, O_WRONLY | O_APPEND | O_CREAT, 0666);
  write(file, record, size);
  close(file);
  free(record);
  if (is_skipped(argc, argv)) _exit(0);
}
