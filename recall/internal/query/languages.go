package query

import (
	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/turkish"
)

// language is what is known of one, other than English, that is written with spaces.
type language struct {
	// filler is its function words, and those of genericWords: what any prompt
	// might be made of.
	filler string
	// stem and endings make the forms of a word. They are for the Latin script,
	// which the index stems as English.
	stem    func(*snowballstem.Env) bool
	endings string
}

//nolint:misspell // they are not English
var languages = []language{
	{ // German
		filler: `der die das den dem des ein eine einen einem einer und oder aber auch noch schon nur nicht kein keine ich du wir sie es er mir mich uns dir
			mein meine unser unsere ist sind war waren wird werden wurde hat haben habe hast kann kannst können soll sollte muss bitte danke dank vielen ja
			nein doch genau gut super prima klar richtig passt alles etwas nichts mal einfach weiter weitermachen so jetzt dann hier da dort wie was warum wo wann wer
			welche mit von für auf aus bei nach zu zum zur im in am an um dass wenn diese dieser diesem diesen dieses mach mache machen macht los geht gehts fort fahre
			fahr nochmal wieder erneut versuch versuche schau sieh zeig zeige prüfe prüf prüfen überprüfe änderungen ändere fehler probleme melde behebe hallo gerne gern sehr
			schön perfekt stimmt ordnung klingt sieht nächste nächsten schritt aktuellen führe fertig leg`,
		stem: german.Stem, endings: "e en er ern es em s n nen ung ungen t te ten st",
	},
	{ // Spanish
		filler: `el la los las un una unos unas de del al y o pero que qué por para con sin en es son está están fue hay yo tú me te se lo le nos mi tu su este
			esta esto estos eso ese esa no sí si ya muy más también así ahora aquí cómo como cuál dónde cuándo porque favor gracias muchas vale bueno bien
			perfecto genial claro listo dale venga adelante sigue seguir continúa continuar hazlo haz hacer puedes podrías otra vez nuevo intenta prueba pruebas mira
			revisa muestra arregla ejecuta cambios rama estado errores problemas hola todo nada algo acuerdo parece siguiente paso vamos igual simplemente`,
		stem: spanish.Stem, endings: "o a os as e es ar er ir ado ada ados adas ido ida ando iendo an en ó amos ación aciones",
	},
	{ // French
		filler: `le la les un une des du de au aux et ou mais que qui quoi pour par avec sans dans sur en est sont était je tu il elle nous vous me te se moi ce cet cette
			ces ça cela mon ma mes notre ne pas non oui si très plus aussi comme comment pourquoi où quand quel quelle maintenant ici merci beaucoup plaît stp svp
			accord bien bon parfait vas allez allons continue continuez continuer fais faites faire peux pouvez encore nouveau essaie réessaie regarde vérifie montre
			corrige lance modifications changements branche état erreurs problèmes bonjour salut tout rien suite étape suivante marche voilà simplement`,
		stem: french.Stem, endings: "e es s x er ez é ée és ées ent ons ant ir ation ations aux al",
	},
	{ // Portuguese
		filler: `os as um uma de do da dos das ao no na nos nas em ou mas que por para pra com sem é são está estão foi tem eu você me se meu minha nosso este esta isto
			isso esse essa nesta neste não sim já muito mais também assim agora aqui como qual onde quando porque favor obrigado obrigada valeu beleza bom bem
			ótimo perfeito certo claro pode podes continua continue continuar segue siga seguir prossiga frente faz faça fazer vai vamos novo novamente tenta tente veja olha
			verifique revise mostre corrija execute rode alterações mudanças estado erros problemas olá oi tudo nada próximo passo mesmo manda mandar ver`,
		stem: portuguese.Stem, endings: "o a os as e es ar er ir ado ada ados adas ido ida ando endo am em ou ão ões ação ações",
	},
	{ // Italian
		filler: `il lo la gli le un uno una di del della dei delle al alla nel nella sul da in con su per ed ma che chi è sono era ho hai ha io tu noi mi ti ci si mio mia
			questo questa queste quello non no sì già molto più anche così ora adesso qui come quale dove quando perché favore piacere grazie mille prego va bene
			ottimo perfetto certo accordo vai avanti continua continuare procedi prosegui pure fai fallo fare puoi ancora nuovo riprova prova guarda controlla mostra
			correggi esegui modifiche stato errori problemi ciao tutto niente prossimo passo`,
		stem: italian.Stem, endings: "o a i e are ere ire ato ata ati ate ito ando endo ano ono azione azioni",
	},
	{ // Dutch
		filler: `de het een en of maar ook nog al niet geen ik jij je we wij me mijn onze is zijn was wordt heeft hebben kan kun kunnen moet dit dat deze die er hier
			nu dan zo hoe wat waarom waar wanneer welke met van voor op uit bij naar te in aan om ja nee graag alsjeblieft alstublieft bedankt dank dankjewel goed prima
			top oké ga gaan door verder doe doen gewoon even opnieuw weer probeer kijk controleer toon wijzigingen fouten problemen hallo hoi alles niets volgende stap`,
		stem: dutch.Stem, endings: "e en s t de den te ten ing ingen",
	},
	{ // Swedish, Danish and Norwegian
		filler: `en ett et den det och og eller men inte ikke jag jeg du vi är er var har kan ska skal med av af för for på till til som att hur hvordan varför hvorfor
			vad hvad hva ja nej nei tack tak takk snälla gärna gerne gjerne bra godt fint fortsätt fortsæt fortsett bara bare kör gör gør gjør så sådan sånn nu nå igen igjen videre vidare hej hei`,
		stem: swedish.Stem, endings: "a e en et er ar or na arna erna orna ene ne s ade ede te",
	},
	{ // Polish
		filler: `na do od po za ze we się nie tak to ten ta te tego tym jest są był czy jak co dlaczego gdzie kiedy ale lub oraz już jeszcze tylko teraz tutaj ja ty my
			mi proszę poproszę dzięki dziękuję dobrze dobra super świetnie jasne dalej kontynuuj rób zrób możesz prostu ponownie znowu raz spróbuj sprawdź pokaż popraw napraw
			uruchom zmiany błędy problemy cześć wszystko nic działaj samo następny krok`,
		endings: "a e i y u o ę ą em ie om ów ach ami owi ego ej ych ym",
	},
	{ // Turkish
		filler: `bir bu şu ve veya ama için ile de da mi mı mu mü ne nasıl neden nerede ben sen biz var yok değil çok daha şimdi böyle şekilde aynen evet hayır lütfen
			teşekkürler teşekkür ederim sağol tamam peki olur iyi güzel harika devam et edin edelim yap tekrar yine dene bak kontrol göster düzelt çalıştır değişiklikleri merhaba hadi`,
		stem: turkish.Stem, endings: "ı i u ü a e da de ta te dan den lar ler ları leri ın in un sı si nı ni yı yi nın nin ını ini nda nde",
	},
	{ // Indonesian and Malay
		filler: `yang dan atau tapi di ke dari untuk dengan ini itu ada tidak bukan sudah belum saya aku kamu kita apa bagaimana kenapa mengapa ya iya tolong silakan
			terima kasih makasih oke baik bagus lanjut lanjutkan teruskan saja aja seperti begitu lagi coba sekarang bisa lihat periksa cek perbaiki jalankan perubahan halo dong`,
	},
	{ // Vietnamese
		filler: `và hoặc nhưng của cho với trong là có không được này đó tôi bạn mình gì sao thế nào như vậy vâng dạ ừ rồi nhé đi hãy làm ơn vui lòng cảm cám tốt
			tiếp tục cứ lại thử xem giúp bây giờ chào`,
	},
	{ // Russian and Ukrainian
		filler: `и в во на с со к по из за от до для о об у а но или что чтобы как так это этот эта эти этой то все всё не нет да ну же ли бы уже еще ещё только просто
			теперь сейчас тут здесь там я ты мы вы мне нам мой наш он она они есть был было почему где когда какой пожалуйста спасибо большое хорошо отлично ладно окей
			ок понятно верно давай давайте продолжай продолжайте продолжить дальше далее делай сделай можешь можно нужно надо снова опять раз попробуй посмотри проверь покажи
			исправь запусти изменения ветке статус ошибки проблемы привет том духе следующий шаг ага угу норм считаешь нужным хочешь
			і й та з що як це цей ні будь ласка дякую добре гаразд продовжуй далі роби зроби само`,
	},
	{ // Arabic and Persian
		filler: `في من على إلى عن مع هذا هذه ذلك هل ما ماذا كيف لماذا لا نعم أنا أنت نحن فضلك لو سمحت رجاء شكرا جزيلا حسنا جيد تمام ممتاز استمر تابع أكمل واصل هكذا الآن مرة أخرى حاول افعل مرحبا
			بله لطفا ممنون مرسی باشه خوب ادامه بده همین طور این را از به با که`,
	},
	{ // Hindi and Bengali
		filler: `है हैं था का की के को में से पर और या यह वह इसे इसी ऐसे ही तरह क्या कैसे क्यों नहीं हाँ हां जी मैं आप हम कृपया धन्यवाद शुक्रिया ठीक अच्छा बढ़िया जारी रखें रखो आगे बढ़ो बढ़ें करो करें अब फिर बस नमस्ते
			হ্যাঁ না দয়া করে ধন্যবাদ ঠিক আছে ভালো চালিয়ে যান যাও এভাবে এটা করো করুন আবার এখন`,
	},
}

// unspacedFiller is the same for Chinese, Japanese, Korean and Thai, as pieces of text.
const unspacedFiller = `
	好的 好吧 好 是的 对的 對的 对 對 嗯 行 可以 没问题 沒問題 请 請 麻烦 麻煩 帮我 幫我 谢谢 謝謝 多谢 继续 繼續 接着 接著 下去 下一步 就这样 就這樣 这么办 這麼辦 这么 這麼 那么 那麼 照办 照辦 辛苦 明白 知道 收到 没事 沒事 随便 隨便 这样 這樣 这个 這個 那个 那個
	一下 再试 再試 一次 重试 重試 开始 開始 现在 現在 不错 不錯 很好 太好了 你好 看看 检查 檢查 查看 状态 狀態 当前 當前 做 吧 的 了 吗 嗎 呢 啊 你 我们 我們 我 就 再 是
	はい いいえ ええ うん お願い おねがい 願い ありがとう ございます 了解 大丈夫 続けて 続き 続行 進めて 進んで そのまま このまま 調子 ください 下さい します もう一度 確認 次 見て オッケー 引き続き
	네 예 응 아니요 좋아요 좋아 좋습니다 감사합니다 고마워요 고마워 계속 진행 그대로 그렇게 이대로 그냥 다시 부탁합니다 부탁드립니다 부탁해요 부탁해 해주세요 해줘 주세요 하세요 해 확인 알겠습니다 다음
	ใช่ ครับ ค่ะ คะ ได้ โอเค ขอบคุณ กรุณา ช่วย ทำต่อ ต่อไป ต่อ เลย หน่อย แบบนี้ อีกครั้ง`
