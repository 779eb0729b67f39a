// prettier-ignore
import {
  ListChecks, ListMinus, ListPlus, Trophy, Grip, Users,
  ArrowRight, ArrowUpDown, Bell, CircleCheck, CircleHelp, CircleX, Clock, Columns2, Columns3,
  Compass, Cone, Crosshair, Dices, Ear, Equal, Eraser, Eye, FileCode, Flag, Footprints, GitFork,
  Heart, Hourglass, KeyRound, ListOrdered, MapPin, Megaphone, MessageCircle, Network, Pause, Pencil,
  ListRestart, Lock, Scale, Ticket,
  Puzzle, Rabbit, Radio, RefreshCw, Repeat, Repeat1, RotateCw, Route, ScrollText, Send, Shuffle,
  Snowflake, Split, SquareFunction, Swords, Timer, Volume2, Workflow,
} from '@lucide/vue';
import type { Component } from 'vue';
import type { NodeIcon } from '../../runtime/nodes/guide';

// prettier-ignore
export const NODE_PICTURES: Readonly<Record<NodeIcon, Component>> = {
  'list-checks': ListChecks, 'list-plus': ListPlus, 'list-minus': ListMinus, trophy: Trophy,
  'arrow-right': ArrowRight, split: Split, 'refresh-cw': RefreshCw, 'list-ordered': ListOrdered,
  shuffle: Shuffle, 'git-fork': GitFork, 'columns-3': Columns3, 'columns-2': Columns2,
  workflow: Workflow, 'key-round': KeyRound, equal: Equal, 'square-function': SquareFunction,
  'map-pin': MapPin, cone: Cone, dices: Dices, snowflake: Snowflake, 'arrow-up-down': ArrowUpDown,
  'list-restart': ListRestart, scale: Scale, ticket: Ticket, lock: Lock,
  'circle-check': CircleCheck, 'circle-x': CircleX, timer: Timer, repeat: Repeat,
  'repeat-1': Repeat1, clock: Clock, hourglass: Hourglass, 'circle-help': CircleHelp, bell: Bell,
  flag: Flag, pause: Pause, pencil: Pencil, eraser: Eraser, send: Send, radio: Radio,
  'scroll-text': ScrollText, network: Network, 'file-code': FileCode, eye: Eye, ear: Ear,
  footprints: Footprints, route: Route, rabbit: Rabbit, compass: Compass, crosshair: Crosshair,
  'rotate-cw': RotateCw, swords: Swords, 'volume-2': Volume2, 'message-circle': MessageCircle,
  megaphone: Megaphone, heart: Heart, puzzle: Puzzle, grip: Grip, users: Users,
};
