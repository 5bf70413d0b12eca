"""The revisions of the rules. A correction that would change how a recorded fight plays begins a new one."""

REVISION = 3


class Since:
    """Each correction, and the revision that brought it. The rules compare a fight's `revision` only with these."""

    # Both games
    GROUPS_KEEP_TO_A_SIDE = 2
    TIES_FOLLOW_A_NEW_NAME = 3

    # Vampire
    BEAST_AND_BONDS = 2
    CLAN_WEAKNESSES = 2
    FALLEN_NOTICE_NOTHING = 2
    GHOULS_DRINK = 2

    # Dark Heresy
    ARMED_TARGETS = 2
    DECISIVE_KNOCK_DOWN = 2
    FEAR_IN_FIGHTS = 2
    FEINT_ONLY_FOR_STANDARD_ATTACK = 2
    FIRST_AID_CAN_HARM = 2
    FISTS_TIRE = 2
    LULL_EASES_PINNING = 2
    OPPOSED_TIE_BREAKS = 2
    PRONE_SHOOTERS = 2
    RANGE_IS_BETWEEN_TWO = 3
    SHOCK_KEEPS_ITS_ROUNDS = 3
    SIZE_CHANGES_MOVEMENT = 2
    STAUNCHING_AFTER_EXERTION = 2
    TIMED_SURPRISE = 2
    TRAINING_REQUIRED = 2
