import { LoaderCircle, Paperclip } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { SkillFile, SkillOffer } from '../../protocol/learning.ts';
import { describeProblem } from '../../protocol/problem.ts';
import { FilePicker } from '../parts/file-picker.tsx';
import { FormDialog } from '../parts/form-dialog.tsx';
import { sizeInWords } from '../parts/format.ts';
import { ProblemNote } from '../parts/problem-note.tsx';
import { api } from '../state/api.ts';
import { useLanguage, useText } from '../state/text.ts';
import { useAction } from '../state/use-action.ts';
import { useFields } from '../state/use-fields.ts';

export function FileContents({ files, isOpen = false }: { files: SkillFile[]; isOpen?: boolean }): ReactNode {
  const t = useText();
  return files.map(({ path, size, text }, index) => (
    <details key={path} className="skill-file" open={isOpen && index === 0}>
      <summary>
        <code>{path}</code> <span className="muted">{sizeInWords(size)}</span>
      </summary>
      <pre>{text ?? t({ en: 'It is not text, or is too long to show.', zh: '不是文本，或太长无法显示。' })}</pre>
    </details>
  ));
}

export function NewSkillDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useText();
  const [json, field] = useFields({ name: '', description: '', body: '' });
  return (
    <FormDialog
      title={t({ en: 'New skill', zh: '新建技能' })}
      confirm={t({ en: 'Save', zh: '保存' })}
      submit={() => api.skills.$post({ json })}
      onClose={onClose}
      body={
        <>
          <label>
            {t({ en: 'Name', zh: '名称' })}
            <input required maxLength={64} {...field('name')} />
          </label>
          <label>
            {t({ en: 'When to use it', zh: '何时使用' })}
            <input required maxLength={1024} {...field('description')} />
          </label>
          <label>
            {t({ en: 'Instructions', zh: '做法' })}
            <textarea required rows={8} {...field('body')} />
          </label>
        </>
      }
    />
  );
}

export function ImportDialog({ onClose }: { onClose(): void }): ReactNode {
  const t = useText();
  const [offer, setOffer] = useState<SkillOffer>();
  const { busy, problem, run } = useAction();
  const upload = async (body: File): Promise<void> =>
    setOffer(await (await api.skills.offers.upload.$post({ query: { name: body.name } }, { init: { body } })).json());
  const choose = t({ en: 'Choose a ZIP file or a SKILL.md', zh: '选择 ZIP 文件或 SKILL.md' });
  if (offer) return <OfferDialog offer={offer} onClose={onClose} />;
  return (
    <FormDialog
      title={t({ en: 'Import skills', zh: '导入技能' })}
      confirm={t({ en: 'Show the contents', zh: '查看内容' })}
      field={{ label: t({ en: 'Or a folder’s path, or a git address', zh: '或者文件夹路径、Git 地址' }), isFolder: true }}
      staysOpen
      submit={async (source) => setOffer(await (await api.skills.offers.$post({ json: { source } })).json())}
      onClose={onClose}
      body={
        <>
          <div className="file-drop">
            {busy ? <LoaderCircle className="spin" /> : <Paperclip />} {choose}
            <FilePicker
              accept=".zip,.skill,.md"
              aria-label={choose}
              multiple={false}
              hidden={false}
              disabled={busy}
              onPick={([file]) => file && run(() => upload(file))}
            />
          </div>
          <ProblemNote problem={problem} />
        </>
      }
    />
  );
}

interface OfferProps {
  offer: SkillOffer;
  /** A sentence on where it comes from. */
  origin?: string;
  onInstalled?(): void;
  onClose(): void;
}

export function OfferDialog({ offer: { token, skills, skipped }, origin, onInstalled, onClose }: OfferProps): ReactNode {
  const t = useText();
  const language = useLanguage();
  const [names, setNames] = useState(skills.map(({ name }) => name));
  const toggle = (name: string): void => setNames(names.includes(name) ? names.filter((other) => other !== name) : [...names, name]);
  return (
    <FormDialog
      title={t({ en: 'Read before you install', zh: '安装前请先阅读' })}
      confirm={t({ en: 'Install', zh: '安装' })}
      submit={() =>
        api.skills.offers[':token'].install.$post({ param: { token }, json: { names } }).then(() => names.length && onInstalled?.())
      }
      onClose={onClose}
      body={
        <>
          {skipped.map((problem) => (
            <p key={problem.message} className="notice">
              {t({ en: 'Left out: ', zh: '已略过：' }) + describeProblem(problem, language)}
            </p>
          ))}
          {skills.map(({ name, description, replaces, files }) => (
            <section key={name} className="stack">
              <label className="offered-skill">
                <input type="checkbox" checked={names.includes(name)} onChange={() => toggle(name)} />
                <b>{name}</b>
                {replaces && <span className="tag">{t({ en: 'Replaces yours', zh: '将替换现有技能' })}</span>}
              </label>
              <p className="secondary">{description}</p>
              <FileContents files={files} isOpen={skills.length === 1} />
            </section>
          ))}
        </>
      }
    >
      {origin} {t({ en: 'A skill instructs the agent. It grants no permission.', zh: '技能会指导助手做事，但不会授予任何权限。' })}
    </FormDialog>
  );
}
