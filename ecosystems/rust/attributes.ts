import { listIn, textOf, type Token } from './token-trees.ts';

/** What stands between `#[` and `]`. */
export type Attribute = Token[];

/** A configuration option, such as `unix` or `feature = "std"`, or a combination of them. */
type Predicate = string | { operator: string; operands: Predicate[] };

const TEST_MARK =
  /^(:: )?(\w+ :: )*(test|bench|rstest|test_case|test_matrix|quickcheck|proptest|wasm_bindgen_test)( \(|$)/;

/** Each option that is tried both ways doubles the work. A condition with more options is assumed to be satisfiable. */
const MOST_OPTIONS_TRIED = 8;

/** Whether these make a function a test. */
export function marksTest(attributes: Attribute[]): boolean {
  return attributes.some((attribute) => {
    if (attribute[0]?.text !== 'cfg_attr') return TEST_MARK.test(textOf(attribute));
    const [condition = [], ...applied] = listIn(attribute[1]);
    // With `cfg_attr(test, test)`, other builds have it as an ordinary function.
    return marksTest(applied) && !needsTest(predicateOf(condition));
  });
}

/** Whether these leave an item out of every build but that of the tests. */
export function isOnlyForTests(attributes: Attribute[]): boolean {
  return needsTest(conditionOf(attributes));
}

function conditionOf(attributes: Attribute[]): Predicate {
  const operands = attributes.flatMap(([name, list]): Predicate[] => {
    if (name?.text !== 'cfg' && name?.text !== 'cfg_attr') return [];
    const [condition = [], ...applied] = listIn(list);
    const predicate = predicateOf(condition);
    if (name.text === 'cfg') return [predicate];
    return [{ operator: 'any', operands: [{ operator: 'not', operands: [predicate] }, conditionOf(applied)] }];
  });
  return { operator: 'all', operands };
}

function predicateOf(tokens: Token[]): Predicate {
  const [name, list] = tokens;
  const isCombination = name && list?.text === '(' && ['all', 'any', 'not'].includes(name.text);
  return isCombination ? { operator: name.text, operands: listIn(list).map(predicateOf) } : textOf(tokens);
}

function needsTest(predicate: Predicate): boolean {
  const options = optionsOf(predicate);
  if (!options.includes('test')) return false;
  const given = new Map(Object.entries({ true: true, false: false, test: false }));
  // An option that is named once can always take the value that suits.
  const repeated = new Set(options.filter((option, i) => !given.has(option) && options.indexOf(option) < i));
  let settings = [given];
  for (const option of [...repeated].slice(0, MOST_OPTIONS_TRIED)) {
    settings = settings.flatMap((each) => [true, false].map((value) => new Map(each).set(option, value)));
  }
  return !settings.some((each) => canBe(true, predicate, each));
}

function optionsOf(predicate: Predicate): string[] {
  return typeof predicate === 'string' ? [predicate] : predicate.operands.flatMap(optionsOf);
}

function canBe(value: boolean, predicate: Predicate, settings: Map<string, boolean>): boolean {
  if (typeof predicate === 'string') return settings.get(predicate) !== !value;
  const { operator, operands } = predicate;
  if (operator === 'not') return operands.some((each) => canBe(!value, each, settings));
  const can = (each: Predicate) => canBe(value, each, settings);
  return (operator === 'all') === value ? operands.every(can) : operands.some(can);
}
