import type { ReactNode } from 'react';
import type { Phrase } from '../../protocol/language.ts';
import type { Quirk } from '../../protocol/models.ts';
import { useText } from '../state/text.ts';

const descriptions: Record<Quirk, Phrase> = {
  'responses-only': { en: 'works only over the Responses protocol', zh: '只能通过 Responses 协议使用' },
  'max-completion-tokens': { en: 'takes the output limit under its newer name', zh: '输出上限使用新的参数名' },
  'no-reasoning-effort': { en: 'refuses a reasoning effort', zh: '不接受推理强度' },
  'no-reasoning-summary': { en: 'gives no reasoning summaries', zh: '不提供推理摘要' },
  'no-reasoning-replay': { en: 'refuses earlier reasoning', zh: '不接受之前的推理内容' },
  'reasoning-required': { en: 'needs earlier reasoning', zh: '需要之前的推理内容' },
  'signature-required': { en: 'needs a signature on tool calls', zh: '工具调用需要签名' },
  'bound-thinking': { en: 'binds its reasoning to the chat before it', zh: '推理内容与之前的对话绑定' },
  'alternating-roles': { en: 'needs turns to alternate', zh: '要求双方交替发言' },
  'no-system-role': { en: 'takes no system message', zh: '不接受系统消息' },
  'unopened-think': { en: 'reasons without an opening tag', zh: '推理内容没有起始标签' },
};

export function LearnedQuirks({ quirks }: { quirks: Quirk[] | undefined }): ReactNode {
  const t = useText();
  if (!quirks?.length) return null;
  const found = quirks.map((quirk) => t(descriptions[quirk]));
  return <p className="muted">{t({ en: `Learned in use: ${found.join('; ')}.`, zh: `使用中发现：${found.join('；')}。` })}</p>;
}
