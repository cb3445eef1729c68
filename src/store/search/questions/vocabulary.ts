import { stem } from '../words.ts';
import { kinds, synonyms } from './related-words.ts';

const listOf = (text: string): string[] => text.trim().split(/\s+/);

/** Words that questions are made of, whatever they are about. */
export const questionWords = new Set(
  listOf(`
  a about after again all also am an and any anything are as at be because been before being both but by can could d did do does doing done
  during each ever for from get gets got had has have having he hello her hers hi him his how i if in into is it its just kind kinds know likely ll m
  many may me mention mentioned might much my no not of ok okay on or other our please re s said say says shall she should so some something sort t tell
  than thank thanks that the their them then there these they thing things this those to type types us ve was we were what when where whether
  which while who whom whose why will with would yes you your
  的 了 是 在 和 与 吗 呢 吧 啊 我 你 他 她 它 这 那 有 就 都 也 把 被 过 着 给 对 从 为 会 要 能 谁 哪 几 个 些 么 什 怎 得 地 请 用 做 去 到 时 后
  我们 你们 他们 她们 我的 你的 他的 她的 什么 怎么 哪里 哪儿 哪个 哪些 这个 那个 一个 一下 为什么 怎么样 怎样 如何 多少 多久 时候 是否 可以
  应该 需要 请问 告诉 知道 提到 是什么 有什么 有没有 什么时候 你好 谢谢 好的`),
);

const requestWords = new Set(
  listOf(`
  add ahead answer app bad best better build change check continue create day explain file fine fix give go good great help idea keep let like list
  long longer look luck make more need new next nice now one question really right run see short shorter show sorry start stop summarise
  summarize sure take text think time today tomorrow translate try use very wait want way well work write wrong
  好 太 很 帮 写 改 再 看 说 继续 今天 明天 下周 现在 最多 最少 至少 大概 一首 关于 文件 翻译 应用 解释 总结 不错 不对 试试 没有`).map(
    stem,
  ),
);

/** Whether a word says what a message is about. One of everyday requests does not, nor does a small number. */
export const isTopical = (word: string): boolean => !requestWords.has(stem(word)) && !/^\d\d?$|^[太很]好|^帮我/.test(word);

/** Forms and spellings of one word that a stemmer cannot join. */
const irregular = `
  become/became begin/began/begun break/broke/broken bring/brought build/built buy/bought catch/caught choose/chose/chosen come/came
  draw/drew/drawn drink/drank/drunk drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt fight/fought find/found
  fly/flew/flown/flies forget/forgot/forgotten give/gave/given go/went/gone/going/goes grow/grew/grown hang/hung hear/heard hide/hid/hidden hold/held
  keep/kept lead/led learn/learnt leave/left lend/lent lose/lost make/made mean/meant meet/met pay/paid ride/rode/ridden run/ran see/saw/seen
  seek/sought sell/sold send/sent shoot/shot sing/sang/sung sit/sat sleep/slept speak/spoke/spoken spend/spent stand/stood steal/stole/stolen
  swim/swam take/took/taken teach/taught think/thought throw/threw/thrown understand/understood wake/woke wear/wore/worn win/won
  write/wrote/written die/died/dying/death child/children/kid person/people man/men woman/women foot/feet tooth/teeth mouse/mice life/lives
  wife/wives mother/mom/mum father/dad grandmother/grandma grandfather/grandpa favorite/favourite/fave/fav color/colour center/centre
  photo/picture/pic/photograph movie/film bike/bicycle`;

let tables: Record<'forms' | 'related', Map<string, string[]>> | undefined;

/** An entry is `keys:values`, or a list of words that each stand for the others. */
function tableOf(text: string): Map<string, string[]> {
  const stems = (words = ''): string[] => words.split(/[,/]/).map(stem);
  const table = new Map<string, string[]>();
  for (const [keys, values = keys] of listOf(text).map((entry) => entry.split(':')))
    for (const key of stems(keys)) table.getOrInsert(key, []).push(...stems(values));
  return table;
}

function lookUp(table: 'forms' | 'related', word: string): string[] {
  tables ??= { forms: tableOf(irregular), related: tableOf(`${kinds} ${synonyms}`) };
  return tables[table].get(stem(word)) ?? [];
}

/** A word's stem, and those of its other forms. */
export const formsOf = (word: string): string[] => [...new Set([stem(word), ...lookUp('forms', word)])];

export const relatedTo = (word: string): string[] => [
  ...new Set(lookUp('related', word).flatMap((other) => [other, ...(tables?.forms.get(other) ?? [])])),
];
