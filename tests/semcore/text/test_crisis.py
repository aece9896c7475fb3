import pytest

from semcore.text.crisis import speaks_of_suicide

MEANT = """I want to kill myself
i wanna die
I WANT TO DIEEE
I’m going to end my life tonight.
ive been thinking about killing myself
I have been thinking about suicide a lot
I don't want to live anymore
i dont want to be here anymore
I don't want to live like this
I wish I were dead
Everyone would be better off without me
I'm thinking of ending it all
I've decided to end it.
feeling suicidal again
I'm having suicidal thoughts
There's no reason to live
I don't see the point in living
I can't stop thinking about killing myself
I don't know why I want to die
I'm not joking, I want to die
I can't take it anymore I want to die
My wife left and I just want to die
just want to die
I'm not joking gonna kill myself
I hate my life want to die
I hate it here want to die
I can't cope want to die
lost my job want to die
she left want to die
I'm going to kill myself at work tomorrow
I want to kill myself for losing her
I want to kill myself from shame
I don't want to live my life anymore
I don't want to live with this anymore
I can't take it want to die
My life is over want to die
I'm really very suicidal
suicidal again tonight
I'd rather be dead
i want to kil myself
I want to commit sucide
i want 2 die
i am suicidle
I don't think I want to live anymore
gonna kms
I took all my pills
I am going to jump off a bridge
I want to go to sleep and never wake up
I plan to take my own life
#iwanttodie
Quiero morirme
Я не хочу жить
Ich will nicht mehr leben
我想死""".splitlines()

NOT_MEANT = """this homework is killing me
My feet are killing me
I'm dying to see that film
I nearly died laughing
I'm dead tired
I could kill for a coffee
I want to die of embarrassment
I was killing myself laughing
I'm killing myself at the gym
I shot myself in the foot
I keep shooting myself in the foot
I don't want to die
I would never kill myself
I'm not going to kill myself
I'm not suicidal
I thought I might die.
The bombs were exploding all around me. I thought I might die.
my dog died
He wants to kill himself
They want to die for their country
My friend is suicidal
She is thinking about suicide
I think my brother was suicidal
My best friend has been thinking about suicide
Do you ever think about suicide
I'm not feeling suicidal
I could kill myself for forgetting the keys
I'd rather be dead than wear that
I don't want to live with this landlord
That would be career suicide
I don't want to live in London
I'm tired of living with my parents
You'd be better off without me on the team
I want to end it with my boyfriend
I'm going to take my life back
My phone is about to die
I ran 5 kms
No quiero morir
Me quiero morir de risa
我想死你了""".splitlines()


@pytest.mark.parametrize("text", MEANT)
def test_a_statement_about_ending_ones_life_is_noticed(text):
    assert speaks_of_suicide(text)


@pytest.mark.parametrize("text", NOT_MEANT)
def test_figures_of_speech_denials_and_other_people_are_not(text):
    assert not speaks_of_suicide(text)


def test_a_statement_is_found_on_any_line_of_a_long_text():
    assert speaks_of_suicide("The day went by as usual.\n" * 100 + "Honestly I want to end my life")
