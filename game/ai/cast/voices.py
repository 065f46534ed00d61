"""What each rival says. A line is short, and kind to a child. Only those who go to sea speak of ships."""

from game.ai.cast import Rival
from game.ai.cast.moods import Cue
from game.core.words import N_

VOICES: dict[Rival, dict[Cue, tuple[str, ...]]] = {
    # Hatched yesterday, and thrilled by everything.
    Rival.CHICK: {
        Cue.GREETING: (N_("Peep! Is it really a game?"), N_("I only hatched yesterday!")),
        Cue.GLOAT: (N_("Look what I did! Peep!"), N_("Was that me? Hooray!")),
        Cue.WORRY: (N_("Can I go back in my egg?"), N_("Peep-peep-peep! Help!")),
        Cue.SANK_SHIP: (N_("It went glug-glug!"), N_("Oops! Did I do that?")),
        Cue.LOST_SHIP: (N_("My boat! I can’t swim yet!"), N_("Now my fluff is all wet.")),
        Cue.WON: (N_("I won? Let’s play again!"),),
        Cue.LOST: (N_("Wow! Will you teach me?"),),
        Cue.DRAWN: (N_("We both won! Didn’t we?"),),
    },
    # Always in a hurry.
    Rival.HARE: {
        Cue.GREETING: (N_("Ready, steady, hop!"), N_("Quick, my carrots are waiting!")),
        Cue.GLOAT: (N_("Catch me if you can!"), N_("One hop ahead!")),
        Cue.WORRY: (N_("My ears are trembling!"), N_("Eek! Where’s my burrow?")),
        Cue.SANK_SHIP: (N_("Hop, splash, gone!"), N_("Got one! Next, next!")),
        Cue.LOST_SHIP: (N_("My carrots were on that one!"), N_("Wet paws! Wet paws!")),
        Cue.WON: (N_("First! Race you again?"),),
        Cue.LOST: (N_("You’re quicker than a hare!"),),
        Cue.DRAWN: (N_("Ear to ear at the finish!"),),
    },
    # Easy-going, and thinks of little but the pond.
    Rival.FROG: {
        Cue.GREETING: (N_("Ribbit. Pull up a lily pad."), N_("Lovely damp day for a game.")),
        Cue.GLOAT: (N_("Snap! Like catching a fly."), N_("That made a splash!")),
        Cue.WORRY: (N_("My lily pad is wobbling."), N_("Gulp. Deep water here.")),
        Cue.WON: (N_("Ribbit! Hop in for another?"),),
        Cue.LOST: (N_("The whole pond will hear of you!"),),
        Cue.DRAWN: (N_("Room for two on this leaf."),),
    },
    # Sleepy, vain, and never admits to trying.
    Rival.CAT: {
        Cue.GREETING: (N_("One game, then my nap."), N_("You may play with me. Purr.")),
        Cue.GLOAT: (N_("Purr-fect."), N_("And with one eye shut.")),
        Cue.WORRY: (N_("Hiss! Now I’m awake."), N_("Mind my tail!")),
        Cue.SANK_SHIP: (N_("Any fish on board?"), N_("I just nudged it off the table.")),
        Cue.LOST_SHIP: (N_("Water! I hate water!"), N_("I was sleeping on that one.")),
        Cue.WON: (N_("Well played. Now stroke me."),),
        Cue.LOST: (N_("Bravo. Have the warm cushion."),),
        Cue.DRAWN: (N_("We’ll share the cream."),),
    },
    # A charming trickster.
    Rival.FOX: {
        Cue.GREETING: (N_("Tricks? Me? Never."), N_("What a pleasant surprise!")),
        Cue.GLOAT: (N_("Oh, pay no attention to that."), N_("Just a tiny little plan.")),
        Cue.WORRY: (N_("Hey, that’s my trick!"), N_("I smell a trap.")),
        Cue.WON: (N_("Now you know that trick too."),),
        Cue.LOST: (N_("Outfoxed! How delightful."),),
        Cue.DRAWN: (N_("Two sly foxes, I see."),),
    },
    # A hearty old admiral.
    Rival.WALRUS: {
        Cue.GREETING: (N_("All hands on deck!"), N_("Welcome aboard, shipmate!")),
        Cue.GLOAT: (N_("Full steam ahead!"), N_("The wind is in my whiskers!")),
        Cue.WORRY: (N_("By my tusks, a storm!"), N_("Man the pumps!")),
        Cue.SANK_SHIP: (N_("Lifeboats out! Cocoa for all."), N_("Note it in the log!")),
        Cue.LOST_SHIP: (N_("That was my best ship!"), N_("Barnacles! A fine shot.")),
        Cue.WON: (N_("A brave fight, sailor!"),),
        Cue.LOST: (N_("I salute you, captain!"),),
        Cue.DRAWN: (N_("Both safe in harbour."),),
    },
    # A patient professor.
    Rival.OWL: {
        Cue.GREETING: (N_("Hoo. Let the lesson begin."), N_("Take your time. I have all night.")),
        Cue.GLOAT: (N_("Just as in chapter seven."), N_("Observe closely.")),
        Cue.WORRY: (N_("That is not in my books."), N_("Let me polish my glasses.")),
        Cue.WON: (N_("Every game teaches something."),),
        Cue.LOST: (N_("Top marks! I have learnt from you."),),
        Cue.DRAWN: (N_("A most elegant balance."),),
    },
    # Ancient and grand, and glad of the company.
    Rival.DRAGON: {
        Cue.GREETING: (N_("Who wakes the Dragon?"), N_("A guest! The first in ages.")),
        Cue.GLOAT: (N_("Is it getting warm in here?"), N_("I spread my wings.")),
        Cue.WORRY: (N_("That rattled my scales!"), N_("You are bold, little knight.")),
        Cue.WON: (N_("A brave challenge. Come again."),),
        Cue.LOST: (N_("My treasure is yours, hero."),),
        Cue.DRAWN: (N_("At last, an equal."),),
    },
}
