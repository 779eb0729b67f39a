// Written by `espalier types` from a project. Edits here will be lost.

// prettier-ignore
export type Vec2 = readonly [x: number, y: number];

// prettier-ignore
export type Vec3 = readonly [x: number, y: number, z: number];

// prettier-ignore
export type Entity = number;

// prettier-ignore
export type Item = boolean | number | string | Vec2 | Vec3 | null;

// prettier-ignore
export type AnyValue = Item | readonly Item[];

/** The name of a key that holds this. */
// prettier-ignore
export type KeyPort<Held> = string & { readonly '~holds': Held };

/** Each tree, with its presets and the node types that need code. */
// prettier-ignore
export type Trees = {
  'trees/boss.bt.json': { presets: never; needs: 'Attack' | 'Broadcast' | 'MakeNoise' | 'MoveTo' | 'Say' | 'Sight' | 'Wander' };
  'trees/depot/burst.bt.json': { presets: 'Easy' | 'Hard' | 'Rifleman' | 'Shotgunner' | 'Sniper'; needs: 'Attack' | 'ListPoints' | 'MoveTo' };
  'trees/depot/fight.bt.json': { presets: 'Easy' | 'Hard' | 'Rifleman' | 'Shotgunner' | 'Sniper'; needs: 'Attack' | 'ListEntities' | 'ListPoints' | 'MoveTo' | 'Say' };
  'trees/depot/intruder.bt.json': { presets: never; needs: 'Attack' | 'MakeNoise' | 'Patrol' | 'Sight' };
  'trees/depot/relocate.bt.json': { presets: 'Easy' | 'Hard' | 'Rifleman' | 'Shotgunner' | 'Sniper'; needs: 'Attack' | 'ListPoints' | 'MoveTo' };
  'trees/depot/rush.bt.json': { presets: 'Easy' | 'Hard' | 'Rifleman' | 'Shotgunner' | 'Sniper'; needs: 'Attack' | 'ListPoints' | 'MoveTo' };
  'trees/depot/soldier.bt.json': { presets: 'Easy' | 'Hard' | 'Rifleman' | 'Shotgunner' | 'Sniper'; needs: 'Attack' | 'Hearing' | 'ListEntities' | 'ListPoints' | 'MoveTo' | 'Patrol' | 'Say' | 'Sight' };
  'trees/depot/sweep.bt.json': { presets: 'Easy' | 'Hard' | 'Rifleman' | 'Shotgunner' | 'Sniper'; needs: 'Attack' | 'ListPoints' | 'MoveTo' | 'Say' };
  'trees/guard.bt.json': { presets: never; needs: 'MoveTo' | 'Patrol' | 'Sight' };
  'trees/hare.bt.json': { presets: never; needs: 'Wander' };
  'trees/knight.bt.json': { presets: never; needs: 'Attack' | 'Face' | 'Flee' | 'MoveTo' | 'Wander' };
  'trees/search.bt.json': { presets: never; needs: 'MoveTo' | 'PickPoint' | 'Say' };
  'trees/sentry.bt.json': { presets: never; needs: 'Attack' | 'Broadcast' | 'Hearing' | 'MoveTo' | 'Patrol' | 'PickPoint' | 'Say' | 'Sight' };
};

// prettier-ignore
export type TreePath = keyof Trees;

// prettier-ignore
export type Enums = {
  Alarm: 'Calm' | 'Search' | 'Combat';
};

// prettier-ignore
export type Keys = {
  aimTime: number;
  /** What the whole squad is doing. */
  alarm: Enums['Alarm'];
  ammo: number;
  /** How many of the squad may attack at once. */
  attackers: number;
  chaseSpeed: number;
  damage: number;
  /** How much of the meter drains in a second. */
  decayRate: number;
  enemies: readonly (Entity | null)[];
  /** How much of the meter fills in a second. */
  fillRate: number;
  /** Given by the scene. */
  foe: Entity | null;
  grenades: number;
  /** Kept up to date by the Health component. */
  health: number;
  /** Raised by the entity script, scripts/hare.lua. */
  hunger: number;
  lair: Vec2;
  /** Where any of the squad last saw an intruder. */
  lastKnown: Vec2;
  lastSeen: Vec2;
  /** Where to search. The caller maps it to a key of its own. */
  lead: Vec2;
  magazine: number;
  /** Fills while an intruder is in sight. At 0.3 the soldier is suspicious, and at 1 it raises the alarm. */
  meter: number;
  /** Where it heard something. */
  noise: Vec2;
  range: number;
  reloadTime: number;
  runSpeed: number;
  /** Set by scripts/sniff.lua. */
  scared: boolean;
  seen: Entity | null;
  shaken: boolean;
  /** The move that sets this kind of soldier apart. */
  special: TreePath | '';
  speed: number;
  spot: Vec2;
  /** Places to choose from: for cover, a flank or a search. */
  spots: readonly Vec2[];
  target: Entity | null;
  /** From 0 to 1. Soldiers read their enemies’ with keyOf, and shoot the greatest first. */
  threat: number;
  won: boolean;
};

// prettier-ignore
export type EventName = 'Alarm' | 'Died' | 'Hit' | 'Victory';

// prettier-ignore
export type SignalName = never;

/** The parameters of each task. */
// prettier-ignore
export type Actions = {
  /** Winds up, then damages an entity, which is sent the event Hit, and succeeds. Fails as soon as the entity is out of range, behind a wall, gone or out of health. */
  Attack: {
    /** The key that holds whom to attack. */
    target: KeyPort<Entity | null>;
    /** The health that a hit takes. */
    damage: number;
    /** How far it reaches, from centre to centre. */
    range: number;
    /** The time until the hit lands. */
    seconds: number;
  };
  /** Copies chosen keys to the other agents within a radius, then sends them an event, and succeeds. */
  Broadcast: {
    /** The event that they are sent. */
    event: EventName;
    /** Each is copied to their key of the same name, unless that has another type. */
    keys: readonly KeyPort<AnyValue>[] | undefined;
    /** How far it reaches, through walls too. */
    radius: number;
    /** Names or teams of entities, with commas between them. Left empty, every agent. */
    to: string;
  };
  /** Turns towards a position or an entity, and succeeds once it faces it. Fails if the key is unset or the entity is gone. */
  Face: {
    /** The key that holds what to face. */
    target: KeyPort<Vec2 | Vec3 | Entity | null>;
    /** How fast it turns. */
    speed: number;
  };
  /** Runs away from a position or an entity. Succeeds once far enough, or with nothing to flee from. Fails when cornered. */
  Flee: {
    /** The key that holds what to flee from. */
    from: KeyPort<Vec2 | Vec3 | Entity | null>;
    /** How far is far enough. */
    distance: number;
    /** How fast it moves. */
    speed: number;
  };
  /** Makes a noise that other agents’ Hearing services pick up, through walls too, and succeeds. */
  MakeNoise: {
    /** At 1 it carries as far as a listener’s hearing, at 2 twice as far. */
    loudness: number;
  };
  /** Walks round the walls to a position or after an entity. Succeeds on arriving, or on joining a crowd that stands there. Fails if the key is unset, the entity is gone or there is no way. */
  MoveTo: {
    /** The key that holds where to go. */
    target: KeyPort<Vec2 | Vec3 | Entity | null>;
    /** How fast it moves. */
    speed: number;
    /** How near counts as there, from centre to centre. */
    within: number;
    /** Keep running after arriving, and keep up with the target. */
    follow: boolean;
  };
  /** Walks this agent’s Patrol Route, from its nearest point at first and later from where it left off. A point that cannot be reached is skipped. Fails with no route. */
  Patrol: {
    /** How fast it moves. */
    speed: number;
    /** Walk for ever, or finish at each point so that something can happen there. */
    until: 'aborted' | 'nextPoint';
  };
  /** Writes a random spot that this agent can reach, and succeeds. Fails if it finds none. */
  PickPoint: {
    /** Gets the spot. */
    key: KeyPort<Vec2 | Vec3>;
    /** The key that holds the middle of the search. With none, the agent itself. */
    near: KeyPort<Vec2 | Vec3 | Entity | null> | undefined;
    /** How far from the middle the spot may be. */
    radius: number;
  };
  /** Shows a speech bubble over this agent, and succeeds. No agent hears it. */
  Say: {
    /** What it says. */
    text: string;
    /** How long the bubble stays. */
    seconds: number;
    /** Keep running until the bubble has gone. */
    wait: boolean;
  };
  /** Walks to one random spot and succeeds. Fails if it finds none that it can reach. */
  Wander: {
    /** The key that holds the middle of its range. With none, where the agent started. */
    around: KeyPort<Vec2 | Vec3 | Entity | null> | undefined;
    /** How far from the middle it may go. */
    radius: number;
    /** How fast it moves. */
    speed: number;
  };
};

// prettier-ignore
export type Conditions = Record<never, never>;

// prettier-ignore
export type Services = {
  /** Notes the latest noise within the hearing of this agent’s Senses. Its keys keep their values until the next noise, so clear one once it is dealt with. */
  Hearing: {
    /** Whether noises from its own team count. */
    hears: 'strangers' | 'anyone';
    /** Gets where the noise was made. */
    position: KeyPort<Vec2 | Vec3>;
    /** Gets the entity that made it. */
    target: KeyPort<Entity | null> | undefined;
    /** Gets how far away it was. */
    distance: KeyPort<number> | undefined;
  };
  /** Keeps a list of the entities within a radius, in the scene’s order. It leaves out this agent, and those with no health left. Choose among them with Pick Best or Keep Best. */
  ListEntities: {
    /** Gets the entities. A list of vectors gets their positions. */
    list: KeyPort<readonly (Entity | null)[] | readonly Vec2[] | readonly Vec3[]>;
    /** Names or teams of entities, with commas between them. Left empty, every entity. */
    named: string;
    /** The key that holds the middle of the search. With none, the agent itself. While the key is unset, the list is empty. */
    near: KeyPort<Vec2 | Vec3 | Entity | null> | undefined;
    /** How far from the middle, through walls too. */
    radius: number;
    /** Whether this agent must see them, by the cone and range of its Senses. */
    sight: 'any' | 'seen' | 'unseen';
    /** Of more than this many, the nearest are listed. */
    limit: number;
  };
  /** Keeps a list of evenly spread spots around a place, leaving out those that this agent cannot stand on or walk to. Each agent’s pattern is turned its own way, so that a squad spreads out. Choose among them with Pick Best, or visit them with For Each. */
  ListPoints: {
    /** Gets the spots. */
    list: KeyPort<readonly Vec2[] | readonly Vec3[]>;
    /** The key that holds the middle of the search. With none, the agent itself. While the key is unset, the list is empty. */
    near: KeyPort<Vec2 | Vec3 | Entity | null> | undefined;
    /** How far from the middle they reach. */
    radius: number;
    /** How many spots it tries. */
    count: number;
    /** Over the whole area from the middle outwards, or clockwise round its edge. */
    pattern: 'area' | 'ring';
  };
  /** Looks for the nearest entity within the cone and range of this agent’s Senses. Walls block the view. */
  Sight: {
    /** Names or teams of entities, with commas between them. */
    sees: string;
    /** Gets the entity that it sees, and is unset while it sees none. */
    target: KeyPort<Entity | null>;
    /** Gets where the entity was seen, and keeps that when it is out of sight. */
    position: KeyPort<Vec2 | Vec3> | undefined;
    /** Gets how far away the entity is: infinity while it sees none. */
    distance: KeyPort<number> | undefined;
    /** How long it keeps a target that has gone out of sight. */
    memory: number;
  };
};

// prettier-ignore
declare global {
  interface EspalierProject {
    trees: Trees;
    keys: Keys;
    events: EventName;
    signals: SignalName;
    actions: Actions;
    conditions: Conditions;
    services: Services;
  }
}
