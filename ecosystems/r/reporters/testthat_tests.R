# Runs testthat on the given files of an installed package, and writes Taskmill's events (core/grading/events.ts).
local({
  report <- Sys.getenv("TASKMILL_REPORT")
  files <- commandArgs(trailingOnly = TRUE)
  folder <- dirname(files[[1]])

  json <- function(value) {
    if (is.list(value)) return(paste0("[", paste(vapply(value, json, ""), collapse = ","), "]"))
    codes <- utf8ToInt(iconv(enc2utf8(value), "UTF-8", "UTF-8", sub = "byte"))
    characters <- ifelse(codes < 32 | codes %in% c(34, 92), sprintf("\\u%04x", codes), intToUtf8(codes, multiple = TRUE))
    paste0('"', paste(characters, collapse = ""), '"')
  }

  emit <- function(...) {
    fields <- vapply(list(...), json, "")
    cat("{", paste0('"', names(fields), '":', fields, collapse = ","), "}\n", sep = "", file = report, append = TRUE)
  }

  current <- NULL
  # The tests that are under way, innermost first, each with its status so far.
  open <- character()

  Events <- R6::R6Class(inherit = testthat::Reporter, public = list(
    start_file = function(name) {
      current <<- file.path(folder, basename(name))
      emit(type = "start", file = current)
    },
    start_test = function(context, test) open <<- c("pass", open),
    add_result = function(context, test, result) {
      broken <- inherits(result, c("expectation_failure", "expectation_error"))
      skipped <- inherits(result, "expectation_skip")
      if (broken || skipped) cat(current, ": ", test, "\n", conditionMessage(result), "\n", sep = "")
      if (length(open) == 0) {
        if (broken) emit(type = "problem", file = current, status = "failed")
        if (skipped) emit(type = "test", file = current, titles = list("(module)"), status = "skip")
      } else if (broken) {
        open[[1]] <<- "fail"
      } else if (skipped && open[[1]] == "pass") {
        open[[1]] <<- "skip"
      }
    },
    end_test = function(context, test) {
      if (length(test) == 1 && !startsWith(test, "(code run outside of")) {
        emit(type = "test", file = current, titles = list(test), status = open[[1]])
      } else if (open[[1]] == "fail") {
        emit(type = "problem", file = current, status = "failed")
      } else if (open[[1]] == "skip") {
        emit(type = "test", file = current, titles = list("(module)"), status = "skip")
      }
      open <<- open[-1]
    },
    end_file = function(...) emit(type = "finish", file = current)
  ))

  names <- sub("^test[-_]?(.*)\\.[rR]$", "\\1", basename(files))
  testthat::test_dir(
    folder,
    filter = paste0("^(test)?\\Q", names, "\\E$", collapse = "|"),
    perl = TRUE,
    reporter = Events$new(),
    package = read.dcf("DESCRIPTION", "Package")[[1]],
    load_package = "installed",
    stop_on_failure = FALSE
  )
  emit(type = "end")
})
