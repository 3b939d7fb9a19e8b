//! How a line of feedback is to be taken.

use gridstep_core::choice;

choice! {
    Tone {
        Neutral = "neutral", "Neutral";
        Good = "good", "Good";
        Bad = "bad", "Bad";
        Review = "review", "For review";
    }
}
