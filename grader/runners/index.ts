import type { RunnerName } from '../../core/recipe.ts';
import type { Runner } from '../runner.ts';
import { ava } from './ava.ts';
import { automake } from './automake.ts';
import { ctest } from './ctest.ts';
import { meson } from './meson.ts';
import { program } from './program.ts';
import { cargoDoc, cargoTest } from './cargo.ts';
import { exitStatus } from './exit-status.ts';
import { goTest } from './go-test.ts';
import { pytest, unittest } from './python.ts';
import { jest } from './jest.ts';
import { gradle, maven, sbt } from './jvm.ts';
import { mocha } from './mocha.ts';
import { nodeTest } from './node-test.ts';
import { tap } from './tap.ts';
import { tape } from './tape.ts';
import { vitest } from './vitest.ts';
import { dartTest } from './dart-test.ts';
import { exunit } from './exunit.ts';
import { busted, clojureTest, eunitCt, juliaTest, testthat } from './scripted.ts';
import { swiftTest } from './swift-test.ts';
import { alcotest, dotnetTest, hspec, ounit, tasty } from './suite-programs.ts';

export const RUNNERS: Record<RunnerName, Runner> = {
  ava,
  'exit-status': exitStatus,
  'go-test': goTest,
  pytest,
  unittest,
  'cargo-test': cargoTest,
  'cargo-doc': cargoDoc,
  maven,
  gradle,
  ctest,
  meson,
  automake,
  program,
  jest,
  mocha,
  'node-test': nodeTest,
  tap,
  tape,
  vitest,
  sbt,
  'clojure-test': clojureTest,
  exunit,
  'eunit-ct': eunitCt,
  hspec,
  tasty,
  alcotest,
  ounit,
  'julia-test': juliaTest,
  testthat,
  busted,
  'dart-test': dartTest,
  'dotnet-test': dotnetTest,
  'swift-test': swiftTest,
};
