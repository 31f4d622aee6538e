"""Headings that are plainly people. A name that is missing here costs one question, and never a result."""

from companion.history.formats.spreadsheet.words import plain

_NAMES = """
    aaron abby abigail adam adele adrian adrien agathe agnes ahmed aidan aisha al alain alan albert alex
    alexa alexander alexandra alexandre alexis alfie ali alice alicia alina aline alison amanda amelia
    amelie amir amy ana anais andi andre andrea andreas andrew andy angela angie anja anke ann anna anne
    annette annie annika anthony antje antoine anton antonia antonio arjun arnaud arne arthur ashley astrid
    audrey aurelie austin ava axel barb barbara bart bastian bastien bea beate beatrice becca becky bella
    ben benedikt benjamin benni benoit bernard bernd beth bettina betty bianca bill billy birgit bjorn bo
    bob bobby brad brandon brenda brendan brett brian brigitte britta bruce bruno bryan caleb callum cameron
    camille cara carl carla carlos carmen caro carol carole caroline carrie carsten casey catherine cathy
    cecile cedric celine chad chantal charles charlie charlotte cheryl chloe chris christian christina
    christine christoph christophe christopher cindy claire clara claude claudia clement cleo colin connor
    conny cora corinna corinne craig cy cynthia cyril daisy damien dan dana dani daniel daniela danielle
    danny darren dave david dean debbie deborah dee delphine denis denise dennis derek di diana diane didier
    diego dieter dirk dominik dominique donna dora doris doug dylan ed eddie edith eduardo edward elena eli
    elias elijah elisa elisabeth elise elizabeth elke ella ellen ellie elodie elsa emil emile emilia emilie
    emily emma enzo eric erica erik erika erin esther ethan etienne eva evan eve evelyn ezra fabian fabien
    fabrice fanny fatima fay felix femke fernando finn fiona flo florence florian frances francesca francis
    francois francoise frank franz franziska fred freddie frederic freya frida fritz gabi gabriel gabrielle
    gail gary gaston gavin gemma geoff georg george georges georgia gerard gerd gil gilles gina giovanni
    gisela giulia glenn gordon grace graham greg gregor greta guillaume gunter gus gwen hal hank hanna
    hannah hannes hans harald harry hassan heather heidi heike heiko heinz helen helena helene helga helmut
    hendrik henri henrik henry herve hiro holger holly horst hugh hugo ian ida igor ilse ina ines inge ingo
    ingrid irene iris isa isaac isabel isabella isabelle isla ivan ivy jack jackie jacob jacques jade jake
    jakob james jamie jan jana jane janet janine jared jasmin jason javier jay jean jeanne jeff jen jenna
    jennifer jenny jens jeremy jerome jerry jess jesse jessica jill jim jimmy jo joachim joan joanna joanne
    joao jochen joe joel johann johanna johannes john johnny jon jonas jonathan jordan jorg jorge jose josef
    joseph josh joshua joy juan judith judy jules julia julian julie julien juliette jurgen justin justine
    jutta kai karen karin karl kat katarina kate katharina katherine kathrin kathy katie katja katrin kay
    keith kelly ken kerstin kevin kim kira klara klaus konrad kris kristen kristin kurt kyle lara larry lars
    laura laure lauren laurence laurent lea leah lee lena leo leon leonie leslie lewis liam lila lilly lily
    lina linda linus lisa liv liz lizzie logan loic lola lorenzo lotta lotte lou louis louisa louise luc
    luca lucas lucia lucie lucy luis luisa lukas luke luna lutz lydia lynn maddie madeleine mael maggie maja
    malte mandy manfred manon manu manuel manuela mara marc marcel marco marcus margaret margot maria marie
    marina mario marion marius mark markus marta martha martin martina martine mary mason mateo mathias
    mathieu mathilde mats matt matteo matthew matthias matthieu maud max maxime maximilian maya meg megan
    mei mel melanie melissa mia michael michaela michel michelle mick miguel mika mike mila milo mira miriam
    mo mohammed molly monica monika monique morgan moritz nadia nadine nancy naomi nat natalia natalie nate
    nathalie nathan ned neil nele nia nic nicholas nick nico nicola nicolas nicole niklas nils nina noah noe
    noemie nora norbert odile olaf ole olga oli oliver olivia olivier ollie omar oscar oskar otto owen pablo
    pam paolo pascal pat patricia patrick paul paula pauline pedro peggy pete peter petra phil philip
    philipp philippe phoebe pia pierre piet polly priya quentin quinn rachel rafael rahul rainer raj ralf
    ralph raphael ravi ray rebecca remi renate rene ricardo richard rick rita rob robert roberto robin roger
    roland rolf romain ron rosa rose rosie ross roy ruben ruby rudi russell ruth ryan sabine sabrina sally
    sam samantha samuel sandra sandrine sandy sara sarah sascha scott sean seb sebastian sebastien serge
    seth shannon sharon shawn silke silvia simon simone sofia sonia sonja sophia sophie stacy stan stefan
    stefanie steffen steffi stella steph stephan stephane stephanie stephen steve steven stuart sue susan
    susanne susi suzanne sven sylvain sylvia sylvie tanja tara ted teresa terry tess tessa thea theo theresa
    thibault thierry thomas thorsten tiffany till tim timo tina tobi tobias toby todd tom tomas tommy toni
    tony tracy travis trevor tristan tyler udo uli ulrich ulrike uma ursula ute uwe valentin valerie vanessa
    vera verena veronique vic vicky victor victoria vincent viola virginie volker walter wei wendy werner
    will william willi wolfgang xavier yann yannick yara yasmin yuki yusuf yves yvonne zach zak zara zoe mum
    mom mummy mommy mama maman mami mutti dad daddy papa papi papy vati grandma granny gran grandpa grandad
    granddad nana oma omi opa opi mamie aunt auntie uncle tante onkel oncle tonton
"""
_COMMON = frozenset(_NAMES.split())


def is_a_given_name(heading: str) -> bool:
    """Such as 'Zoë', 'Jean-Luc', 'Uncle Bob' and 'Ana B.'."""
    first, *rest = plain(heading).split() or [""]
    return first in _COMMON and all(word in _COMMON or len(word) == 1 for word in rest)
