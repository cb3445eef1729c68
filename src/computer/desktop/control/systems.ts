import type { Language, Phrase } from '../../../protocol/language.ts';
import { describeProblem, Problem } from '../../../protocol/problem.ts';
import type { Environment } from '../../../store/home.ts';
import { type Driver, type StopCause, signText } from './driver.ts';

/** Throws why this computer's desktop cannot be controlled, if that is so. */
export function systemOf(env: Environment, platform = process.platform): 'macOS' | 'Windows' | 'X11' {
  if (platform === 'darwin') return 'macOS';
  if (platform === 'win32') return 'Windows';
  // Wayland sets DISPLAY too, but X sees only a part of its windows.
  if (env.WAYLAND_DISPLAY || env.XDG_SESSION_TYPE === 'wayland') throw new Problem('desktop-wayland');
  if (!env.DISPLAY) throw new Problem('desktop-none');
  if (!Bun.which('xdotool', { PATH: env.PATH ?? '' })) throw new Problem('desktop-program-missing', { program: 'xdotool' });
  return 'X11';
}

export async function openDriver(env: Environment, language: Language, onStop: (cause: StopCause) => void): Promise<Driver> {
  const system = systemOf(env);
  if (system === 'X11') return (await import('./x11-driver.ts')).openX11(env, language, onStop);
  const scripts = system === 'macOS' ? (await import('./macos.ts')).macos : (await import('./windows.ts')).windows;
  return (await import('./scripted.ts')).openScripted(scripts, env, signText[language], onStop);
}

/** For `doctor`. All else works without the desktop, so its lack is no failure. */
export function describeDesktop(env: Environment, platform = process.platform): Phrase {
  try {
    const system = systemOf(env, platform);
    if (system === 'X11') return { en: 'A chat can be allowed to control it, through X11.', zh: '可以允许对话通过 X11 操作桌面。' };
    return {
      en: `Control is written for ${system}, but its makers have never run it there. Watch it closely.`,
      zh: `桌面操作已为 ${system} 编写，但开发者从未在该系统上运行过。使用时请留意。`,
    };
  } catch (error) {
    const problem = Problem.from(error);
    return {
      en: `Controlling it is optional, and not possible here. ${problem.message}`,
      zh: `桌面操作是可选功能，这里无法使用。${describeProblem(problem, 'zh')}`,
    };
  }
}
