// Tells the language of some code, by how the judge's templates declare the function.

export const languages: Language[] = ["Python", "Java", "C++", "JavaScript"];

/** A language whose pattern also fits another's code comes after that other language. */
const declarations: [name: string, pattern: RegExp, extension: RegExp][] = [
  ["Python", /\bdef\s+solution\b/, /\.py$/i],
  ["JavaScript", /\bfunction\s+solution\b|\b(const|let|var)\s+solution\s*=\s*(\(|function|async)/, /\.[mc]?js$/i],
  ["Kotlin", /\bfun\s+solution\b/, /\.kt$/i],
  ["Swift", /\bfunc\s+solution\s*\([^)]*\[\[Int/, /\.swift$/i],
  ["Go", /\bfunc\s+[sS]olution\s*\(/, /\.go$/i],
  ["C#", /\b[sS]olution\s*\(\s*int\s*\[\s*,/, /\.cs$/i],
  ["C", /\bsolution\s*\(\s*int\s*\*\s*\*/, /\.c$/i],
  ["Java", /\bsolution\s*\(\s*(final\s+)?int\s*(\w+\s*)?\[\s*\]/, /\.java$/i],
  ["C++", /\bsolution\s*\([^)]*vector|^\s*#\s*include\s*<(vector|bits)/m, /\.(cpp|cc|cxx)$/i],
];

/** The chosen language stands if the code fits it, or if the code fits none. */
export function languageOf({ source, language }: Submission): string {
  const fitting = declarations.filter(([, pattern]) => pattern.test(source)).map(([name]) => name);
  return fitting.includes(language) ? language : (fitting[0] ?? language);
}

export function declaresSolution(source: string): boolean {
  return declarations.some(([, pattern]) => pattern.test(source));
}

export function languageOfFile(name: string): string | undefined {
  return declarations.find(([, , extension]) => extension.test(name))?.[0];
}

export function isRun(name: string | undefined): name is Language {
  return languages.includes(name as Language);
}

/** Says where a language that the page does not run can be judged. */
export function whereToJudge(name: string): [english: string, korean: string] {
  if (name === "Kotlin" || name === "Go") {
    return [
      `This is ${name}, which the page does not run. The command \`rectsum check FILE\` judges it on your own computer.`,
      `${name} 코드는 이 페이지에서 실행할 수 없습니다. 내 컴퓨터에서 \`rectsum check 파일\` 명령으로 채점하세요.`,
    ];
  }
  return [
    `This is ${name}, which the page does not run. Give it a \`main\` that reads a problem, and judge it with \`rectsum check -- COMMAND\`.`,
    `${name} 코드는 이 페이지에서 실행할 수 없습니다. 입력을 읽는 \`main\`을 붙인 뒤 \`rectsum check -- 명령\`으로 채점하세요.`,
  ];
}
