// The two ways in which a translation ends early, and their words.

/** English, and then Korean. Code is between backquotes. */
export type Words = [english: string, korean: string];

export class Fault extends Error {
  readonly line: number;
  readonly words: Words;

  constructor(line: number, words: Words) {
    super(`line ${line}: ${words[0]}`);
    this.line = line;
    this.words = words;
  }
}

/** Code that javac is sure to reject. */
export class CompileError extends Fault {}

/** Code that may be right, and lies outside the subset. Its words name what it is. */
export class Refusal extends Fault {}

export function refuse(line: number, code: string): never {
  throw new Refusal(line, [`\`${code}\``, `\`${code}\``]);
}

const constructs: Record<string, Words | undefined> = {
  LambdaExpression: ["a lambda", "람다식"],
  MethodReference: ["a method reference", "메서드 참조"],
  SwitchExpression: ["a `switch` that gives a value", "값을 내는 `switch` 식"],
  TryWithResourcesStatement: ["`try` with resources", "try-with-resources"],
  ClassDeclaration: ["a class inside a method", "메서드 안의 클래스"],
};

export function refuseConstruct({ kind, text, line }: { kind: string; text: string; line: number }): never {
  const mostShown = 40;
  const words = constructs[kind];
  if (words) throw new Refusal(line, words);
  refuse(line, text.split(/[\n{]/)[0].trim().slice(0, mostShown));
}

export const errors = {
  syntax: (near: string): Words => [`the syntax is wrong near \`${near}\``, `\`${near}\` 근처의 문법이 잘못되었습니다`],
  missingAfter: (code: string): Words => [
    `something is missing after \`${code}\`, such as a \`;\` or a bracket`,
    `\`${code}\` 뒤에 \`;\`이나 괄호 같은 것이 빠졌습니다`,
  ],
  endsEarly: (): Words => ["the file ends too early; is a `}` missing?", "파일이 도중에 끝납니다. `}`가 빠지지 않았나요?"],
  oddSpace: (): Words => [
    "this line has a special space, as code from a web page often does; replace it with an ordinary space",
    "특수한 공백 문자가 있습니다. 웹 페이지에서 복사한 코드에 흔하니 보통 공백으로 바꾸세요",
  ],
  outsideClass: (): Words => ["this code stands outside any class", "클래스 밖에 있는 코드입니다"],
  modifier: (name: string): Words => [`\`${name}\` is not allowed here`, `여기에는 \`${name}\` 키워드를 쓸 수 없습니다`],
  undeclared: (name: string): Words => [`\`${name}\` is not declared here`, `선언되지 않은 이름입니다: \`${name}\``],
  notImported: (name: string): Words => [`\`${name}\` needs \`import java.util.*;\``, `\`${name}\` 클래스를 쓰려면 \`import java.util.*;\`이 필요합니다`],
  redeclared: (name: string): Words => [`\`${name}\` is already declared`, `이미 선언된 이름입니다: \`${name}\``],
  noMember: (type: string, name: string): Words => [`\`${type}\` has no \`${name}\``, `\`${type}\` 타입에 없는 멤버입니다: \`${name}\``],
  isPrivate: (name: string): Words => [`\`${name}\` is private`, `private 멤버입니다: \`${name}\``],
  notStatic: (name: string): Words => [`\`${name}\` is not static, but is used without an object`, `static이 아닌데 객체 없이 썼습니다: \`${name}\``],
  usedAbove: (name: string): Words => [`\`${name}\` is used above its declaration`, `선언보다 먼저 썼습니다: \`${name}\``],
  mismatch: (found: string, wanted: string): Words => [
    `this is \`${found}\`, where \`${wanted}\` is needed`,
    `\`${wanted}\` 타입이 와야 하는데 \`${found}\` 타입입니다`,
  ],
  operands: (operator: string, types: string): Words => [
    `\`${operator}\` cannot take \`${types}\``,
    `\`${operator}\` 연산자는 \`${types}\` 타입에 쓸 수 없습니다`,
  ],
  notArray: (type: string): Words => [`this is \`${type}\`, where an array is needed`, `배열이 와야 하는데 \`${type}\` 타입입니다`],
  noOverload: (name: string, types: string): Words => [`no \`${name}\` takes \`(${types})\``, `\`(${types})\` 인자를 받는 \`${name}\` 선언이 없습니다`],
  notVariable: (): Words => ["only a variable or an element can be changed", "변수나 배열의 원소에만 값을 넣을 수 있습니다"],
  isFinal: (name: string): Words => [`\`${name}\` is final, so it cannot be changed`, `final이어서 바꿀 수 없습니다: \`${name}\``],
  notStatement: (): Words => ["this is not a statement, as it does nothing", "아무 일도 하지 않는 식이어서 문장이 될 수 없습니다"],
  tooLarge: (text: string): Words => [`\`${text}\` is too large for its type`, `타입의 범위를 넘는 수입니다: \`${text}\``],
  notConstant: (): Words => ["a `case` needs a constant", "`case`에는 상수가 와야 합니다"],
  noTarget: (jump: string): Words => [`\`${jump}\` has no loop to leave`, `\`${jump}\` 문이 반복문 밖에 있습니다`],
  unassigned: (name: string): Words => [`\`${name}\` may not have been given a value`, `초기화되지 않았을 수 있습니다: \`${name}\``],
  unreachable: (): Words => ["this statement can never be reached", "실행될 수 없는 문장입니다"],
  noReturn: (): Words => ["the method can end without a `return`", "`return` 없이 메서드가 끝날 수 있습니다"],
};
