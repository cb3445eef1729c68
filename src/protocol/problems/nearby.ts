/** Failures between devices. `name` is the other device's, or its address. */
export const nearbyProblemTexts = {
  'nearby-off': {
    status: 409,
    en: 'Private addresses are switched off under Safety in Settings, so Protean cannot reach nearby devices.',
    zh: '“设置”的“安全”中关闭了内网地址，因此 Protean 无法连接附近的设备。',
  },
  'nearby-cannot-listen': {
    en: 'This device could not be made visible: {detail}. Check that it is on a network.',
    zh: '无法让本设备可见：{detail}。请检查它是否已连接网络。',
  },
  'nearby-no-multicast': {
    en: 'Devices cannot find each other on this network ({detail}). Add one by its address instead.',
    zh: '设备在这个网络上无法互相发现（{detail}）。请改为输入地址来添加。',
  },
  'nearby-no-bluetooth': {
    en: 'Protean does not use Bluetooth. Use "lan", which is the local network.',
    zh: 'Protean 不使用蓝牙。请使用 "lan"，即局域网。',
  },
  'device-address': {
    en: '“{address}” is not a device’s address. Type it as that device’s settings show it, such as 192.168.1.20:8487.',
    zh: '“{address}”不是设备地址。请按那台设备的设置中所显示的输入，例如 192.168.1.20:8487。',
  },
  'device-unknown': { status: 404, en: 'That device has not been found. Look for it again.', zh: '没有找到那台设备。请重新查找。' },
  'device-unreachable': {
    status: 424,
    en: '{name} does not answer. Check that it is on this network, and visible under Nearby in its settings.',
    zh: '{name} 没有响应。请确认它在同一网络中，并已在设置的“附近”中设为可见。',
  },
  'device-lost': { status: 424, en: 'The connection to {name} has ended.', zh: '与 {name} 的连接已断开。' },
  'device-busy': { status: 429, en: '{name} is busy. Try again in a minute.', zh: '{name} 正忙。请过一分钟再试。' },
  'device-incompatible': {
    status: 424,
    en: '{name} sent something that this Protean does not understand. Update Protean on both devices.',
    zh: '{name} 发来了本机 Protean 无法理解的内容。请更新两台设备上的 Protean。',
  },
  'device-is-self': {
    en: 'That is this device. If it is another with a copy of this data folder, choose “Start afresh” under Nearby in the settings of one.',
    zh: '那就是本设备。如果它是另一台复制了本数据文件夹的设备，请在其中一台的设置的“附近”中选择“重新开始”。',
  },
  'device-key-changed': {
    status: 409,
    en: '{name} has a different key from the one that you paired with, so it was refused. Another device may be posing as it. If its owner restored or reinstalled Protean, forget it under Nearby in Settings and pair again.',
    zh: '{name} 的密钥与配对时的不同，已被拒绝。可能有别的设备在冒充它。如果对方恢复或重装过 Protean，请在设置的“附近”中忘记它，然后重新配对。',
  },
  'own-key-changed': {
    status: 409,
    en: '{name} knows this device by another key. Ask its owner to forget this device under Nearby in Settings, then pair again.',
    zh: '{name} 记住的是本设备的另一把密钥。请对方在设置的“附近”中忘记本设备，然后重新配对。',
  },
  'pairing-declined': {
    status: 403,
    en: 'Pairing with {name} was cancelled, or not confirmed in time.',
    zh: '与 {name} 的配对已取消，或没有及时确认。',
  },
  'pairing-busy': {
    status: 429,
    en: 'Another pairing is under way, or there were too many just now. Try again in a minute.',
    zh: '另一次配对正在进行，或刚才尝试的次数过多。请过一分钟再试。',
  },
  'app-not-listening': {
    status: 409,
    en: 'This app is not waiting for a connection on {name}. Open it there first.',
    zh: '{name} 上的这个应用没有在等待连接。请先在那边打开它。',
  },
  'session-closed': { status: 409, en: 'The session is closed.', zh: '会话已关闭。' },
  'room-exists': { status: 409, en: 'This app already hosts a room on this device.', zh: '这个应用已在本设备上创建了房间。' },
  'share-unfit': {
    en: '{name} could not read what was sent. Export it to a file and import it there, to see why.',
    zh: '{name} 无法读取发送的内容。请导出为文件后在那边导入，以查看原因。',
  },
} as const;
